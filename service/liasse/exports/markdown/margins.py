"""Running headers and footers: what comes back in the same place on other pages."""

import re
from collections import defaultdict

from liasse.models.page import Line, Page

_MARGIN = 0.12
_MOST_LINES = 5
_SAME_PLACE = 0.015
_PAGE_NUMBER = re.compile(
    r"(?:(?:page|p\.|seite) ?)?[-–] ?\d{1,4} ?[-–]|(?:(?:page|p\.|seite) ?)?\d{1,4}(?: ?(?:/|of|sur|von) ?\d{1,4})?"
)
_AMOUNT = re.compile(r"\d[.,]\d\d\b")


def running_lines(pages: list[Page]) -> set[int]:
    """The ids of those lines. A letterhead that later pages repeat stays on the first."""
    alike: dict[str, list[tuple[Page, Line]]] = defaultdict(list)
    running = set()
    for page in pages:
        for line in _in_margins(page):
            text = line.text.casefold()
            if _PAGE_NUMBER.fullmatch(text) and (len(pages) > 1 or not text.isdigit()):
                running.add(id(line))
            # Only a page's number may differ: two sums that differ are two facts.
            key = (
                text
                if _AMOUNT.search(text)
                else re.sub(r"(?<![\d/.-])\b\d{1,3}\b(?![.-]\d)|(?<=/)\d\d?$", "#", text)
            )
            alike[key].append((page, line))
    for places in alike.values():
        top = places[len(places) // 2][1].words[0].box.top
        same = [
            (page, line) for page, line in places if abs(line.words[0].box.top - top) < _SAME_PLACE
        ]
        if len({page.number for page, _ in same}) >= max(2, min(3, len(pages) / 3)):
            running |= {id(line) for page, line in same if not _is_a_title(page, line, pages)}
    return running


def _in_margins(page: Page) -> list[Line]:
    lines = sorted(page.lines, key=lambda line: line.words[0].box.top)
    head = [line for line in lines[:_MOST_LINES] if line.words[0].box.bottom < _MARGIN]
    foot = [line for line in lines[-_MOST_LINES:] if line.words[0].box.top > 1 - _MARGIN]
    return [line for line in (*head, *foot) if not line.is_typeset]


def _is_a_title(page: Page, line: Line, pages: list[Page]) -> bool:
    sizes = sorted(each.size for each in page.lines)
    return page is pages[0] and line.size > 1.2 * sizes[len(sizes) // 2]
