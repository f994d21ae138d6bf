"""Clearing up after processes that died."""

import time
from contextlib import suppress
from dataclasses import dataclass

from liasse import clock, scratch
from liasse.errors import LockTimeoutError
from liasse.models.job import Flag
from liasse.queue.claims import clear_finished
from liasse.queue.flags import read_flag, remove_flag, write_flag
from liasse.store import locks
from liasse.store.files import names_in
from liasse.store.incoming import remove_abandoned
from liasse.store.jobs import has_input
from liasse.store.paths import DataDir, JobFiles


@dataclass
class Cleaned:
    removed_flags: int = 0
    renewed_flags: int = 0
    partial_uploads: int = 0


def clean(data: DataDir, orphan_age: float) -> Cleaned:
    scratch.remove_abandoned()
    cleaned = Cleaned(partial_uploads=remove_abandoned(data))
    for move in data.moves.unfinished():
        # Taking the lock is what finishes it.
        with suppress(LockTimeoutError), data.folder(min(move.folder_hashes)).changing():
            pass
    for folder in data.folders_with_jobs():
        for files in folder.flagged():
            if not _orphan(files, orphan_age):
                continue
            with suppress(LockTimeoutError), folder.changing():
                if not (flag := _orphan(files, orphan_age)):
                    continue
                if has_input(files) and not clear_finished(files, flag, "orphan"):
                    write_flag(files, flag.job_id, flag.kind, host=flag.host, reason="orphan")
                    cleaned.renewed_flags += 1
                else:
                    remove_flag(files, "orphan")
                    cleaned.removed_flags += 1
    for directory in (data.owner_locks, data.worker_locks):
        for name in names_in(directory):
            locks.remove_if_free(directory / name)
    return cleaned


def _orphan(files: JobFiles, orphan_age: float) -> Flag | None:
    flag = read_flag(files)
    old = flag and time.time() - clock.epoch_seconds(flag.timestamp) > orphan_age
    return flag if old and not locks.is_held(files.owner_lock) else None
