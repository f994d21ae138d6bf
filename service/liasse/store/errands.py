"""Jobs other than reading. Their whole input is their request, so they recover as documents do.

The caller holds the folder's lock.
"""

from contextlib import suppress

from liasse import clock
from liasse.store.files import remove_tree, sync
from liasse.store.flags import raise_flag, remove_flag
from liasse.store.paths import Document
from liasse.store.records import Json, Request, new_job_id


def owe(place: Document, kind: str, name: str, source: Json, *, durable: bool = True) -> None:
    """Unless it is owed already. Many are quicker if not `durable`, then passed to `secure`."""
    if place.flag.exists() and place.request.exists():
        return
    job_id = new_job_id()
    request = Request(
        file_name=name, timestamp=clock.timestamp(), job_id=job_id, kind=kind, source=source
    )
    remove_tree(place.work)
    request.save(place.request, durable=durable)
    raise_flag(place, job_id, request, kind, durable=durable)
    place.error.unlink(missing_ok=True)


def secure(places: list[Document]) -> None:
    """Needs no lock."""
    files = [path for place in places for path in (place.request, place.flag)]
    for path in [*files, *{parent for file in files for parent in file.parents[:2]}]:
        with suppress(FileNotFoundError):  # Its job has ended already.
            sync(path)


def erase(place: Document, reason: str) -> None:
    # The flag first: were we killed here, the job would show as interrupted, and not as pending.
    remove_flag(place, reason)
    remove_tree(place.work)
    for path in (place.result, place.error, place.request):
        path.unlink(missing_ok=True)
