"""A new reading's pages and password wait beside the earlier result's until it succeeds.

The caller holds the folder's lock. Each function can be repeated after a crash.
"""

from liasse.store.files import names_in, remove_tree
from liasse.store.paths import STAGED_SUFFIX, Document


def adopt(document: Document) -> None:
    """Once the new result is written."""
    if document.staged_password.exists():
        document.staged_password.replace(document.password)
    work = document.job.work
    names = names_in(work)
    if staged := [name for name in names if name.endswith(STAGED_SUFFIX)]:
        for name in names:
            if name.endswith(".jpg"):
                (work / name).unlink()
        for name in staged:
            (work / name).replace(work / name.removesuffix(STAGED_SUFFIX))


def discard_pages(document: Document) -> None:
    """Those that belong to no result."""
    work = document.job.work
    if not document.job.result.exists():
        remove_tree(work)
        return
    for name in names_in(work):
        if name.endswith(STAGED_SUFFIX):
            (work / name).unlink()


def discard(document: Document) -> None:
    """Once the job has failed or is cancelled."""
    document.staged_password.unlink(missing_ok=True)
    discard_pages(document)
