"""Making and removing flags, with a line in the log for each. The caller holds the lock."""

import logging

from liasse.store.paths import Document
from liasse.store.records import Flag, Request

log = logging.getLogger(__name__)


def raise_flag(
    document: Document, job_id: str, request: Request | None, reason: str, *, durable: bool = True
) -> None:
    Flag.fresh(document, job_id, request).save(document.flag, durable=durable)
    log.info("flag made %s job=%s reason=%s", document, job_id, reason)


def remove_flag(document: Document, reason: str) -> None:
    try:
        document.flag.unlink()
    except FileNotFoundError:
        return
    log.info("flag removed %s reason=%s", document, reason)
