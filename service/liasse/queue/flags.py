"""Reading, making and removing flags. Whoever changes one holds the folder's lock."""

import hashlib
import logging
import os
from contextlib import suppress

from pydantic import JsonValue

from liasse import clock
from liasse.models.base import Model
from liasse.models.job import READ, Flag
from liasse.store.paths import JobFiles
from liasse.store.records import parse, write_json

log = logging.getLogger(__name__)


class _WrittenFlag(Model):
    """Scripts write flags too, so any key may be missing or of any type."""

    timestamp: JsonValue = None
    job_id: JsonValue = None
    kind: JsonValue = None
    host: JsonValue = None


def read_flag(files: JobFiles) -> Flag | None:
    """Any file of that name is a flag. What it does not say comes from its name and its mtime."""
    try:
        with files.flag.open("rb") as file:
            content, modified = file.read(), os.fstat(file.fileno()).st_mtime
    except (FileNotFoundError, IsADirectoryError):
        return None
    written = parse(_WrittenFlag, content) or _WrittenFlag()
    timestamp = clock.timestamp(modified)
    if isinstance(written.timestamp, str):
        with suppress(ValueError, OverflowError):
            timestamp = clock.timestamp(clock.epoch_seconds(written.timestamp))
    job_id = written.job_id
    has_id = isinstance(job_id, str) and job_id.isascii() and job_id.isprintable()
    derived_id = hashlib.sha256(content + str(modified).encode()).hexdigest()[:24]
    return Flag(
        kind=written.kind if isinstance(written.kind, str) else READ,
        host=written.host if isinstance(written.host, str) else None,
        file_hash=files.document.hash,
        folder_hash=files.folder.hash,
        timestamp=timestamp,
        job_id=str(job_id) if has_id else derived_id,
        id_is_derived=not has_id,
    )


def write_flag(
    files: JobFiles,
    job_id: str,
    kind: str,
    *,
    host: str | None,
    reason: str,
    durable: bool = True,
) -> None:
    flag = Flag(
        kind=kind,
        host=host,
        file_hash=files.document.hash,
        folder_hash=files.folder.hash,
        timestamp=clock.timestamp(),
        job_id=job_id,
    )
    write_json(flag, files.flag, durable=durable)
    log.info("flag made %s job=%s reason=%s", files, job_id, reason)


def remove_flag(files: JobFiles, reason: str) -> None:
    with suppress(FileNotFoundError):
        files.flag.unlink()
        log.info("flag removed %s reason=%s", files, reason)
    disown(files)


def disown(files: JobFiles) -> None:
    """Once a flag is removed or replaced, the next job need not wait for the last one's owner.

    That owner may be frozen. It keeps its lock, but on a file that no longer has a name.
    """
    files.owner_lock.unlink(missing_ok=True)
