"""A page's lines gathered into paragraphs, items and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from liasse.models.page import Line, Page, PageTable, Word
from liasse.reading.tables.phrases import is_figure

BULLET = re.compile(r"[•◦▪■●○‣·►▸➢➤✓*–—-]|o")
NUMBER = re.compile(r"\d{1,3}[.)]")
_OTHER_ITEM = re.compile(r"\(?(?:[a-z]|[ivx]{1,4}|\d{1,2})\)|\d{1,2}°")
_TYPED_RULE = re.compile(r"[-=_─═]{8,}|")
_DIGIT = re.compile(r"\d")
_OTHER_SIZE = 0.12
_LEAST_GUTTER, _WIDE_GUTTER = 0.03, 0.3


@dataclass
class Paragraph:
    lines: list[Line]
    margin: float
    """The right edge that a full line reaches."""

    @property
    def size(self) -> float:
        return self.lines[0].size

    def is_full(self, line: Line, following: Line) -> bool:
        """Whether the next word had no room on it."""
        word = following.words[0].box
        room = self.margin - line.words[-1].box.right
        is_long = line.words[-1].box.right - line.words[0].box.left > 0.2 and len(line.words) > 3
        has_cells = any(each.starts_cell for each in line.words[2:])
        goes_on = (
            room < 0.15
            and not line.is_typeset
            and following.words[0].text[:1].islower()
            and line.words[-1].text[-1:] not in ".:;"
        )
        return (
            not has_cells and is_long and (room < 1.3 * (word.right - word.left) + 0.02 or goes_on)
        )


Block = Paragraph | PageTable


def blocks_of(page: Page, left_out: set[int]) -> Iterator[Block]:
    """`left_out` has the ids of lines."""
    for is_text, group in groupby(_lines_and_tables(page, left_out), lambda e: isinstance(e, Line)):
        items = list(group)
        if is_text:
            yield from _paragraphs(list(_untangled([e for e in items if isinstance(e, Line)])))
        else:
            yield from (each for each in items if isinstance(each, PageTable))


def _lines_and_tables(page: Page, left_out: set[int]) -> Iterator[Line | PageTable]:
    """Text beside a table comes before it."""
    owners = {index: table for table in page.tables for index in table.words}
    index = 0
    for line in page.lines:
        places = range(index, index := index + len(line.words))
        words = [
            w
            for at, w in zip(places, line.words, strict=True)
            if at not in owners and not _TYPED_RULE.fullmatch(w.text)
        ]
        is_a_leader = words and len(words) < len(line.words) and not any(map(_has_letters, words))
        if words and id(line) not in left_out and not is_a_leader:
            yield replace(line, words=words)
        yield from (owners[at] for at in places if at in owners and owners[at].words[-1] == at)


def _has_letters(word: Word) -> bool:
    return any(map(str.isalnum, word.text))


def _untangled(lines: list[Line]) -> Iterator[Line]:
    """Two blocks side by side, such as two addresses, one after the other."""
    start = 0
    while start < len(lines):
        end, gutter = _side_by_side(lines, start)
        for is_left in (True, False) if gutter else ():
            sides = (
                replace(line, words=[w for w in line.words if (w.box.left < gutter) == is_left])
                for line in lines[start:end]
            )
            first, *rest = (line for line in sides if line.words)
            yield from _untangled([replace(first, starts_paragraph=True), *rest])
        if not gutter:
            yield lines[start]
        elif end < len(lines):
            lines[end] = replace(lines[end], starts_paragraph=True)
        start = end if gutter else start + 1


def _side_by_side(lines: list[Line], start: int) -> tuple[int, float]:
    """Where they end, and the gutter between them: 0 if there are none."""
    for position, word in enumerate(lines[start].words):
        if not (position and word.starts_cell) or lines[start].is_typeset:
            continue
        left, right, end, split = (
            lines[start].words[position - 1].box.right,
            word.box.left,
            start,
            [],
        )
        for line in lines[start : start + 60]:
            if line.starts_paragraph and end > start:
                break
            before = [each for each in line.words if each.box.left < right - _LEAST_GUTTER]
            after = line.words[len(before) :]
            reach = max([left, *(each.box.right for each in before)])
            if reach > right - _LEAST_GUTTER / 2:
                break
            left, end = reach, end + 1
            split += [(before, after)] if before and after else []
        are_pairs = sum(_is_a_pair(*each) for each in split) * 2 > len(split)
        if (len(split) >= 2 or right - left > _WIDE_GUTTER) and split and not are_pairs:
            return end, (left + right - _LEAST_GUTTER) / 2 + _LEAST_GUTTER / 4
    return start, 0


def _is_a_pair(before: list[Word], after: list[Word]) -> bool:
    """A label and its value, or an item and its mark."""
    label, value = (" ".join(word.text for word in words) for words in (before, after))
    is_near = after[0].box.left - before[-1].box.right < _WIDE_GUTTER / 2
    names_a_number = len(after) <= 4 and _DIGIT.search(value) and not _DIGIT.search(label)
    return bool(
        label.endswith(":") or len(label) < 5 or is_figure(value) or (is_near and names_a_number)
    )


def starts_item(line: Line) -> bool:
    mark = line.words[0].text
    return len(line.words) > 1 and any(
        each.fullmatch(mark) for each in (BULLET, NUMBER, _OTHER_ITEM)
    )


def _paragraphs(lines: list[Line]) -> Iterator[Paragraph]:
    paragraph = None
    for index, line in enumerate(lines):
        if paragraph is None or _starts_paragraph(paragraph, line):
            if paragraph:
                yield paragraph
            paragraph = Paragraph([], _margin(lines[max(0, index - 8) : index + 12], line))
        paragraph.lines.append(line)
    if paragraph:
        yield paragraph


def _margin(near: list[Line], line: Line) -> float:
    left, right = line.words[0].box.left, line.words[-1].box.right
    own = (
        e for e in near if e.words[0].box.left < right and abs(e.words[0].box.left - left) < 0.15
    )
    return max([0.9 if line.is_typeset else right, *(each.words[-1].box.right for each in own)])


def _starts_paragraph(paragraph: Paragraph, line: Line) -> bool:
    before, first = paragraph.lines[-1], line.words[0]
    is_full = paragraph.is_full(before, line)
    if is_full and first.text[:1].islower() and before.words[-1].text[-1:] not in ".:;":
        return line.starts_paragraph and starts_item(line)
    has_another_size = not first.by_ocr and abs(line.size - before.size) > _OTHER_SIZE * before.size
    has_another_look = (line.heading_level, line.is_bold) != (before.heading_level, before.is_bold)
    if line.starts_paragraph or has_another_size or has_another_look or starts_item(line):
        return True
    return not is_full and _ends_here(paragraph, line)


def _ends_here(paragraph: Paragraph, line: Line) -> bool:
    """After a line that stops short. Those of an address or a poem stay together."""
    first, last = paragraph.lines[0], paragraph.lines[-1]
    indent = line.words[0].box.left - first.words[0].box.left
    if starts_item(first):
        return indent < 0.005
    is_a_sentence = last.words[-1].text.endswith(".")
    was_wrapped = last is not first and paragraph.is_full(*paragraph.lines[-2:])
    is_set_off = was_wrapped or line.is_typeset or 0.012 < indent < 0.08
    return bool(line.heading_level) or (is_a_sentence and is_set_off)
