"""Clearing up after processes that died."""

import time
from dataclasses import dataclass

from liasse import clock
from liasse.store import locks
from liasse.store.files import names_in
from liasse.store.flags import raise_flag, remove_flag
from liasse.store.incoming import remove_abandoned
from liasse.store.outcomes import outcome_of_flag
from liasse.store.paths import DataDir, Document
from liasse.store.records import Flag, has_input, read_flag, read_request


@dataclass
class Cleaned:
    removed_flags: int = 0
    renewed_flags: int = 0
    partial_uploads: int = 0


def clean(data: DataDir, orphan_age: float) -> Cleaned:
    cleaned = Cleaned(partial_uploads=remove_abandoned(data))
    for folder in data.folders_with_jobs():
        for document in folder.flagged():
            if not _orphan(document, orphan_age):
                continue
            with folder.changing():
                if not (flag := _orphan(document, orphan_age)):
                    continue
                if not has_input(document) or outcome_of_flag(document, flag):
                    remove_flag(document, "orphan")
                    cleaned.removed_flags += 1
                else:
                    raise_flag(document, flag.job_id, read_request(document), "orphan")
                    cleaned.renewed_flags += 1
    for directory in (data.owner_locks, data.worker_locks):
        for name in names_in(directory):
            locks.remove_if_free(directory / name)
    return cleaned


def _orphan(document: Document, orphan_age: float) -> Flag | None:
    flag = read_flag(document)
    old = flag and time.time() - clock.epoch_seconds(flag.timestamp) > orphan_age
    return flag if old and not locks.is_held(document.owner_lock) else None
