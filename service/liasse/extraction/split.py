"""On which pages of a file its papers start."""

from collections.abc import Collection

from liasse.extraction.paper_type import Paper


def paper_starts(whole: Paper, file_starts: Collection[int] = ()) -> list[int]:
    """`file_starts` are the first pages of the files in a mail or an archive."""
    count = len(whole.transcript.page_spans)
    return sorted({1, *(page for page in file_starts if page <= count)})
