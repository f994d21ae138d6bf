"""Clearing up after processes that died."""

import time
from dataclasses import dataclass

from liasse import clock
from liasse.store import locks
from liasse.store.files import names_in
from liasse.store.flags import raise_flag, remove_flag
from liasse.store.incoming import remove_abandoned
from liasse.store.layout import DataDir, Document
from liasse.store.outcomes import outcome_of_flag
from liasse.store.records import Flag, read_flag


@dataclass
class Cleaned:
    removed_flags: int = 0
    renewed_flags: int = 0
    partial_uploads: int = 0


def clean(data: DataDir, orphan_age: float) -> Cleaned:
    cleaned = Cleaned(partial_uploads=remove_abandoned(data))
    for folder in data.folders():
        for document in folder.flagged():
            if not _orphan(document, orphan_age):
                continue
            with folder.changing():
                if not (flag := _orphan(document, orphan_age)):
                    continue
                if document.stored_format() is None or outcome_of_flag(document, flag):
                    remove_flag(document, "orphan")
                    cleaned.removed_flags += 1
                else:
                    raise_flag(document, flag.job_id, "orphan")
                    cleaned.renewed_flags += 1
    for name in names_in(data.owner_locks):
        locks.remove_if_free(data.owner_locks / name)
    return cleaned


def _orphan(document: Document, orphan_age: float) -> Flag | None:
    flag = read_flag(document)
    old = flag and time.time() - clock.epoch_seconds(flag.timestamp) > orphan_age
    return flag if old and not locks.is_held(document.owner_lock) else None
