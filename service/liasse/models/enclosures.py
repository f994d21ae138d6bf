"""Where the files of a mail or an archive lie among a document's pages."""

from typing import NamedTuple


class EnclosedFile(NamedTuple):
    first_page: int
    attached: range = range(0)
    """Of a mail: the pages of its attachments, which follow its own."""


def shifted(pages: range, by: int) -> range:
    return range(pages.start + by, pages.stop + by)
