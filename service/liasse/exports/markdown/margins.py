"""Running headers and footers: what comes back in the same place on other pages."""

import re
from collections import defaultdict

from liasse.models.page import Line, Page

# In heights of the page.
_MARGIN, _MARGIN_OF_A_NUMBER, _SAME_PLACE = 0.12, 0.22, 0.015
_MOST_LINES = 5
_LETTERHEAD_LINES = 3
_PAGE_NUMBER = re.compile(
    r"(?:page|p\.|seite)? ?[-–]? ?\d{1,4} ?(?:[-–]|(?:/|of|sur|von) ?\d{1,4})?"
)
_SMALL_NUMBER = re.compile(r"(?<![\w.,-])\d{1,3}(?!\w|[.,-]\d)")


def running_lines(pages: list[Page]) -> set[int]:
    """The ids of those lines. A letterhead that later pages repeat stays on the first."""
    alike: dict[str, list[tuple[int, Line]]] = defaultdict(list)
    for page in pages:
        for line in _in_margins(page):
            alike[_without_page_number(line)].append((page.number, line))
    running = {id(line) for page in pages for line in _page_numbers(page, len(pages))}
    for places in alike.values():
        top = _top(places[len(places) // 2][1])
        same = [(number, line) for number, line in places if abs(_top(line) - top) < _SAME_PLACE]
        if len({number for number, _ in same}) >= max(2, min(3, len(pages) / 3)):
            running |= {id(line) for _, line in same}
    return running - set(map(id, _letterhead(pages[0], running))) if pages else running


def _top(line: Line) -> float:
    return line.words[0].box.top


def _from_the_top(page: Page) -> list[Line]:
    return sorted((line for line in page.lines if not line.is_typeset), key=_top)


def _in_margins(page: Page) -> list[Line]:
    lines = _from_the_top(page)
    head = [line for line in lines[:_MOST_LINES] if line.words[0].box.bottom < _MARGIN]
    return head + [line for line in lines[-_MOST_LINES:] if _top(line) > 1 - _MARGIN]


def _without_page_number(line: Line) -> str:
    """Only that may differ from page to page: "Article 2" and "Article 3" are two facts."""
    text = line.text.casefold()
    is_named = re.search(r"\b(page|seite|p\.)|\d ?/ ?\d{1,3}$", text)
    stands_apart = {
        word.text
        for word, after in zip(line.words, [*line.words[1:], None], strict=True)
        if (word.starts_cell or word is line.words[0]) and (after is None or after.starts_cell)
    }
    return _SMALL_NUMBER.sub(lambda n: "#" if is_named or n[0] in stands_apart else n[0], text)


def _page_numbers(page: Page, page_count: int) -> list[Line]:
    lines = _from_the_top(page)
    ends = [line for line in lines[:1] if _top(line) < _MARGIN]
    ends += (line for line in lines[-1:] if _top(line) > 1 - _MARGIN_OF_A_NUMBER)
    return [
        line
        for line in ends
        if _PAGE_NUMBER.fullmatch(line.text.casefold())
        and (page_count > 1 or not line.text.isdigit())
    ]


def _letterhead(page: Page, running: set[int]) -> list[Line]:
    head = [line for line in page.lines if id(line) in running and _top(line) < _MARGIN]
    sizes = sorted(line.size for line in page.lines)
    has_large_letters = any(line.size > 1.2 * sizes[len(sizes) // 2] for line in head)
    return head if has_large_letters or len(head) >= _LETTERHEAD_LINES else []
