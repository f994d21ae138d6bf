"""Which paragraphs are headings, and of what level."""

import re
from collections import Counter

from liasse.exports.markdown.blocks import BULLET, Paragraph

_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,3})\.? +[A-ZÀ-Þ]")
_DIVISION = re.compile(
    r"(?:article|chapitre|chapter|section|titre|annexe?) +[\dIVX]", re.IGNORECASE
)
_CAPTION = re.compile(r"(?:table|tableau|figure|exhibit|source|note)s?\b", re.IGNORECASE)
_LONGEST = 130
# In sizes of the running text. OCR measures letters less well.
_LARGER, _LARGER_BY_OCR = 1.14, 1.4
_DEEPEST = 6


def heading_levels(paragraphs: list[Paragraph]) -> dict[int, int]:
    """By each heading's id. Larger letters rank higher, then fewer parts to a number."""
    levels = {
        id(each): each.lines[0].heading_level for each in paragraphs if each.lines[0].heading_level
    }
    sizes: Counter[float] = Counter()
    for line in (line for each in paragraphs for line in each.lines):
        sizes[round(line.size, 4)] += len(line.words)
    usual, level, above = _median(sizes), 0, None
    ranks = {id(each): rank for each in paragraphs if (rank := _rank(each, usual))}
    by_rank = {}
    for rank in sorted(set(ranks.values()), key=lambda each: (-each[0], each[1])):
        if above is None or rank[0] < 0.9 * above[0] or rank[1] > above[1]:
            level, above = level + 1, rank
        by_rank[rank] = min(level, _DEEPEST)
    return {key: by_rank[rank] for key, rank in ranks.items()} | levels


def _median(counts: Counter[float]) -> float:
    reached = 0
    for size in sorted(counts):
        if 2 * (reached := reached + counts[size]) >= counts.total():
            return size
    return 0


def _rank(paragraph: Paragraph, usual: float) -> tuple[float, int] | None:
    """Its size beside the text's, and the depth of its number."""
    first, text = paragraph.lines[0], " ".join(line.text for line in paragraph.lines)
    has_cells = any(word.starts_cell for line in paragraph.lines for word in line.words[2:])
    letters = sum(map(str.isalpha, text))
    is_short = (
        len(text) <= _LONGEST and len(paragraph.lines) <= 3 and letters >= max(3, len(text) / 2)
    )
    if (
        not is_short
        or has_cells
        or text[-1] in ",;"
        or _CAPTION.match(text)
        or BULLET.fullmatch(first.words[0].text)
    ):
        return None
    ratio, numbered = paragraph.size / usual if usual else 1, _NUMBERED.match(text)
    depth = numbered[1].count(".") if numbered else 0
    if ratio >= (_LARGER_BY_OCR if first.words[0].by_ocr else _LARGER):
        return round(ratio, 1), depth
    is_one_line = len(paragraph.lines) == 1 and text[-1] not in ".:" and ratio > 0.85
    is_marked = (
        first.is_bold
        or (_DIVISION.match(text) and len(text) < 80)
        or (numbered and (depth or text.isupper()))
    )
    if is_one_line and is_marked and " : " not in text:
        return 1.0, depth if numbered or text.isupper() or _DIVISION.match(text) else _DEEPEST
    return None
