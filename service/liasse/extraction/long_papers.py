"""Where a deed or an offer ends, in a file that may hold other papers."""

from liasse.extraction.entities.entity import of_type
from liasse.extraction.paper_type import Paper, Sheet

_LARGE, _NEARLY = 1.45, 0.9


def is_another_clause(file: Paper, before: list[Sheet], page: Sheet) -> bool:
    """A deed has a clause headed "Offre de prêt", so a title alone does not end it."""
    first, last = before[0], before[-1]
    if page.numbering and (page.numbering[0] > 1 or last.numbering):
        return page.numbering[0] > 1
    if last.numbering and last.numbering[1]:
        return last.numbering[0] < last.numbering[1]
    if page.title in {"invoice", "credit-note"} or of_type(
        file.entities_in(page.start, page.end), "mrz"
    ):
        return False
    return page.title in {None, "contract"} or page.title_size < _NEARLY * max(
        first.title_size, _LARGE
    )
