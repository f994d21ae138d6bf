"""Which paragraphs are headings, and of what level."""

import re
from collections import Counter
from typing import NamedTuple

from liasse.exports.markdown.blocks import BULLET, Paragraph, starts_item
from liasse.reading.tables.lookalikes import TOWN

_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,3})(\.?) +[A-ZÀ-Þ]")
_DIVISION = re.compile(r"(?i)(?:article|chapitre|chapter|section|titre|annexe?) +[\dIVX]")
_CAPTION = re.compile(r"(?i)(?:table|tableau|figure|exhibit|source|note)s?\b")
_LONGEST, _LONGEST_UNMARKED = 130, 70
# In sizes of the running text. OCR measures letters less well.
_LARGER, _LARGER_BY_OCR, _SMALLER = 1.14, 1.4, 0.85
_DEEPEST = 6


class _Rank(NamedTuple):
    size: float
    """Beside that of the running text."""
    depth: int
    """1 for "2.3"."""


def heading_levels(paragraphs: list[Paragraph]) -> dict[int, int]:
    """By each heading's id. Larger letters rank higher, then fewer parts to a number."""
    usual, ranks = _usual_size(paragraphs), {}
    items = [False, *(starts_item(each.lines[0]) for each in paragraphs), False]
    for index, each in enumerate(paragraphs):
        rank = _rank(each, usual, is_in_a_list=items[index] or items[index + 2])
        if rank and not (
            rank.size == 1 and any(map(_is_an_address, paragraphs[index + 1 : index + 2]))
        ):
            ranks[id(each)] = rank
    levels, level, above = {}, 0, None
    for rank in sorted(set(ranks.values()), key=lambda each: (-each.size, each.depth)):
        if above is None or rank.size < 0.9 * above.size or rank.depth > above.depth:
            level, above = level + 1, rank
        levels[rank] = min(level, _DEEPEST)
    declared = {id(each): each.lines[0].heading_level for each in paragraphs}
    found = {key: levels[rank] for key, rank in ranks.items()}
    return found | {key: level for key, level in declared.items() if level}


def _is_an_address(paragraph: Paragraph) -> bool:
    """The bold line above it is a name."""
    lines = paragraph.lines
    are_short = all(len(line.words) < 9 for line in lines) and not lines[0].starts_paragraph
    return are_short and any(TOWN.search(line.text) for line in lines)


def _usual_size(paragraphs: list[Paragraph]) -> float:
    counts: Counter[float] = Counter()
    for line in (line for each in paragraphs for line in each.lines):
        counts[line.size] += len(line.words)
    reached, half = 0, counts.total() / 2
    return next((size for size in sorted(counts) if (reached := reached + counts[size]) >= half), 0)


def _rank(paragraph: Paragraph, usual: float, *, is_in_a_list: bool) -> _Rank | None:
    first, text = paragraph.lines[0], " ".join(line.text for line in paragraph.lines)
    if not _may_be_a_heading(paragraph, text):
        return None
    size, numbered = paragraph.size / usual if usual else 1, _NUMBERED.match(text)
    depth = numbered[1].count(".") if numbered else 0
    if size >= (_LARGER_BY_OCR if first.words[0].by_ocr else _LARGER):
        return _Rank(round(size, 1), depth)
    if len(paragraph.lines) > 1 or text[-1] in ".:" or " : " in text or size < _SMALLER:
        return None
    has_a_number = numbered and (depth or numbered[2]) and not is_in_a_list
    if (has_a_number or _DIVISION.match(text)) and (first.is_bold or len(text) < _LONGEST_UNMARKED):
        return _Rank(1, depth)
    return _Rank(1, 0 if text.isupper() else _DEEPEST) if first.is_bold else None


def _may_be_a_heading(paragraph: Paragraph, text: str) -> bool:
    is_short = len(text) <= _LONGEST and len(paragraph.lines) <= 3
    return (
        is_short
        and sum(map(str.isalpha, text)) >= max(3, len(text) / 3)
        and text[-1] not in ",;"
        and not any(word.starts_cell for line in paragraph.lines for word in line.words[2:])
        and not _CAPTION.match(text)
        and not BULLET.fullmatch(paragraph.lines[0].words[0].text)
    )
