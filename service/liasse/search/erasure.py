"""Taking a document's words out of the index when it is erased."""

from collections.abc import Iterator
from contextlib import contextmanager

from liasse.search.database import discard, opened
from liasse.search.indexing import PARTLY_INDEXED
from liasse.store.paths import Folder


@contextmanager
def erasing_words(folder: Folder, file_hash: str | None = None) -> Iterator[None]:
    """Around the erasure of a document, or of a whole folder.

    The words go first, so that a kill cannot leave them behind with no document to erase. They go
    again afterwards, in case they were indexed in between.
    """
    _erase_words(folder, file_hash)
    yield
    _erase_words(folder, file_hash)


def _erase_words(folder: Folder, file_hash: str | None) -> None:
    path = folder.data.search_index
    try:
        with opened(path, to_write=True) as index, index.writing():
            indexed = index.versions(folder.hash)
            if file_hash is None:
                index.erase(folder.hash, indexed)
                index.set_folder_version(folder.hash, None)
            elif file_hash in indexed:
                index.erase(folder.hash, [file_hash])
                index.set_folder_version(folder.hash, PARTLY_INDEXED)
    except OSError:  # If it cannot be rewritten, the whole index goes.
        discard(path)
