"""A warning for text that nobody sees, where it could have changed what is paid, or to whom."""

from collections.abc import Iterator

from liasse.extraction.entities.entity import of_type
from liasse.extraction.entities.find import FoundEntities, find_entities
from liasse.extraction.transcript import Transcript
from liasse.models.page import Box, Line, Page, Word
from liasse.models.problems import DocumentWarning

_NOWHERE = Box(0, 0, 0, 0)


def hidden_text_warnings(
    pages: list[Page], shown: FoundEntities, language: str | None
) -> Iterator[DocumentWarning]:
    """The warning never quotes it: nothing of a hidden text reaches a result."""
    hiding = [page for page in pages if any(map(str.isdigit, page.hidden_text))]
    known = _amounts_and_accounts(shown) if hiding else set()
    for page in hiding:
        rows = filter(None, map(str.split, page.hidden_text.splitlines()))
        lines = [Line([Word(text, _NOWHERE, 1.0) for text in row]) for row in rows]
        found = find_entities(Transcript([Page(page.number, lines=lines)]), language)
        if _amounts_and_accounts(found) - known:
            yield DocumentWarning.of("hidden-text", page.number)


def _amounts_and_accounts(found: FoundEntities) -> set[object]:
    amounts = {abs(each.value) for each in found.figures if each.value and not each.is_whole}
    return amounts | {each.value for each in of_type(found.entities, "iban")}
