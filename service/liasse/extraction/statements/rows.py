"""The rows of a statement's pages, each parted into its dates, its words and its sums."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from msgspec import Struct, field

from liasse.extraction import vocabulary
from liasse.extraction.fields.field import Span
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.statements.days import PrintedDay, day_at, whole_day
from liasse.extraction.statements.words import may_name_a_balance, meanings_in
from liasse.extraction.transcript import Cell, Transcript
from liasse.models.page import Box

_MARKS = vocabulary.table("statement-marks")
_MARK = vocabulary.any_of("statement-marks")
_CURRENCY = rf"(?:{vocabulary.any_of('currencies')}|[a-z]{{1,2}}\$)"
_NUMBER = r"(?:\d{1,3}(?:(?:[ .,']|[.,] )\d{3}){1,3}|\d{1,2}(?:,\d\d){1,3},\d{3}|\d{1,10})"
_SUM = LazyPattern(
    rf"(?<![^\s:|_\[])(?P<before>[-+(] ?)?(?:{_CURRENCY} ?)?(?P<inner>[-+(] ?)?"
    rf"(?:(?P<units>{_NUMBER}|(?=\.))(?: ?[.,] ?|€)(?P<cents>\d\d)"
    rf"|(?P<whole>{_NUMBER})(?= [cd]r$))"
    rf"(?: ?{_CURRENCY})?\)?(?: ?(?P<after>[-+]|(?:{_MARK})\b\.?))?(?: ?{_CURRENCY})?"
    r"(?: ?[^\w%]{1,2}| [^\W\d]|(?<=[€£]) \S{1,3})?$"  # A speck, or a stray mark.
)
# Every sum has one, and most words are spared the long search.
_CENTS_OR_MARK = LazyPattern(r"[.,€] ?\d\d| [cd]r$")
_LONGEST_SUM = 36
_ONLY_CURRENCY = LazyPattern(rf"\W*{_CURRENCY}?\W*")
_LEAD = LazyPattern(rf"\W*(?:(?:{vocabulary.any_of('weekdays')})\b\W*(?=\w))?")
_LOOKS_LIKE = str.maketrans("oils", "0115")
_SMUDGED = LazyPattern(r"[-+]? ?(?=.*\d.*\d)[\doils][\doils .,;:']{1,12}[\doils]")
_CENTS = LazyPattern(r"\d([.,])\d\d(?![\d./])")
_DAY_AND_MONTH = LazyPattern(r"[0-3]\d\.(?:0\d|1[0-2])\.?")
_BEFORE_A_DAY = (" au ", " le ", " du ", " am ", " vom ", " per ", " on ")
_END_OF_A_SUM = LazyPattern(
    rf"\d,\d\d(?: ?{_CURRENCY})?(?= \D{{3}})|\d\.\d\d(?: ?{_CURRENCY})(?= \D{{3}})"
)
_TIME = LazyPattern(r",? (?:a )?\d\d?[:h]\d\d(?::\d\d)?\b")
_SIGN_REACH = 0.03


class Sum(NamedTuple):
    span: Span
    box: Box
    size: Decimal
    mark: str
    """`-` (or brackets), `+`, `debit`, `credit`, or none."""
    confidence: float


class Words(NamedTuple):
    span: Span
    box: Box
    folded: str


class Row(Struct, dict=True):
    page: int
    cells: list[Cell]
    box: Box
    middle: float
    height: float
    days: list[tuple[PrintedDay, Box]] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    smudges: list[Sum] = field(default_factory=list)
    """What OCR may have made of a sum. They are among the words too."""

    @property
    def top(self) -> float:
        """Of most of its cells. Unlike the middle, it does not move with a `g` or a comma."""
        return self.middle - self.height / 2

    @cached_property
    def folded(self) -> str:
        return " ".join(each.folded for each in self.words)

    @property
    def meanings(self) -> frozenset[str]:
        return meanings_in(self.folded)


def rows_of(transcript: Transcript) -> list[Row]:
    points = _CENTS.findall(transcript.folded)
    # Dates such as 02.11 count as points, and a line may have two of them to its one sum.
    has_commas = points.count(",") * 4 > points.count(".")
    rows = [
        row
        for _, cells in groupby(transcript.cells, lambda cell: cell.page)
        for row in _level(transcript, list(cells))
    ]
    for row in rows:
        for cell in row.cells:
            for start, end in _clauses(transcript.folded, cell):
                start = _add_days(transcript, row, start, end, has_commas=has_commas)
                _add_rest(transcript, row, start, end, has_commas=has_commas)
        _attach_marks(row)
    return rows


def _level(transcript: Transcript, cells: list[Cell]) -> Iterator[Row]:
    """From the top. Columns that were read one after the other are put side by side again."""
    lines = [_row(transcript, list(own)) for _, own in groupby(cells, lambda cell: cell.row)]
    upright = (each for each in lines if each.height < 5 * transcript.usual_height)
    last = None
    for row in sorted(upright, key=lambda each: each.middle):
        if last and row.middle - last.middle < 0.35 * min(row.height, last.height):
            last = _row(transcript, [*last.cells, *row.cells])
            continue
        yield from [last] if last else []
        last = row
    yield from [last] if last else []


def _row(transcript: Transcript, cells: list[Cell]) -> Row:
    if len(cells) == 1:
        box = transcript.box(cells[0])
        return Row(cells[0].page, cells, box, (box.top + box.bottom) / 2, box.bottom - box.top)
    cells.sort(key=lambda cell: transcript.box(cell).left)
    boxes = list(map(transcript.box, cells))
    middle = median((box.top + box.bottom) / 2 for box in boxes)
    height = median(box.bottom - box.top for box in boxes)
    return Row(cells[0].page, cells, Box.around(boxes), middle, height)


def _clauses(folded: str, cell: Cell) -> Iterator[Span]:
    """A sentence may give one balance after another."""
    is_of_balances = may_name_a_balance(folded[cell.start : cell.end])
    sums = _END_OF_A_SUM.finditer(folded, cell.start, cell.end) if is_of_balances else ()
    return pairwise([cell.start, *(each.end() for each in sums), cell.end])


def _add_days(transcript: Transcript, row: Row, start: int, end: int, *, has_commas: bool) -> int:
    """Those that a cell starts with. Gives where they end."""
    folded = transcript.folded
    is_first = not row.sums and all(len(each.folded) < 3 for each in row.words)
    is_in_the_margin = is_first and not row.days and start != row.cells[-1].start
    if is_in_the_margin and (day := whole_day(folded, start, end)):
        row.days.append((day, transcript.locate(start, end)[1]))
        return end
    while (lead := _LEAD.match(folded, start, end)) and (day := day_at(folded, lead.end(), end)):
        time = _TIME.match(folded, day.end, end)
        reached = time.end() if time else day.end
        rest = folded[reached:end].strip(" |.")
        if _SUM.match(folded, start, day.end):  # As 12.05 is.
            is_a_day = not lead[0].strip(" |") and (
                is_first or (has_commas and (not rest or _SUM.match(rest)))
            )
        else:
            is_a_day = is_first or not rest or _SUM.match(rest)
        if not is_a_day:
            break
        row.days.append((day, transcript.locate(day.start, day.end)[1]))
        start = reached
    return start


def _add_rest(transcript: Transcript, row: Row, start: int, end: int, *, has_commas: bool) -> None:
    """The sums that a cell ends with, and the words before them."""
    folded, sums = transcript.folded, list[Sum]()
    while start < end and (match := _sum_that_ends(folded, start, end)):
        if _DAY_AND_MONTH.fullmatch(match[0]) and (
            has_commas or folded.endswith(_BEFORE_A_DAY, start, match.start())
        ):
            break
        sums.insert(0, _sum(transcript, match))
        end = start + len(folded[start : match.start()].rstrip(" |_["))
    row.sums += sums
    start = end - len(folded[start:end].lstrip(" |"))
    if start < end:
        words = Words((start, end), transcript.locate(start, end)[1], folded[start:end])
        row.words.append(words)
        if _SMUDGED.fullmatch(words.folded) and transcript.confidence(start, end) < 1:
            digits = re.sub(r"\D", "", words.folded.translate(_LOOKS_LIKE))
            mark = words.folded[0] if words.folded[0] in "-+" else ""
            row.smudges.append(Sum(words.span, words.box, Decimal(digits).scaleb(-2), mark, 0))


def _sum_that_ends(folded: str, start: int, end: int) -> re.Match[str] | None:
    start = max(start, end - _LONGEST_SUM)
    return _CENTS_OR_MARK.search(folded, start, end) and _SUM.search(folded, start, end)


def _sum(transcript: Transcript, match: re.Match[str]) -> Sum:
    units = re.sub(r"\D", "", match["units"] or match["whole"] or "0")
    after, before = (match["after"] or "").rstrip("."), match["inner"] or match["before"] or ""
    mark = _MARKS.get(after) or before.strip().replace("(", "-") or after
    span, size = match.span(), Decimal(f"{units}.{match['cents'] or '00'}")
    return Sum(span, transcript.locate(*span)[1], size, mark, transcript.confidence(*span))


def _attach_marks(row: Row) -> None:
    """A sign, a CR or a currency may stand in a cell of its own."""
    for words in list(row.words) if row.sums else ():
        gaps = [max(s.box.left - words.box.right, words.box.left - s.box.right) for s in row.sums]
        before = [i for i, each in enumerate(row.sums) if each.box.left < words.box.left]
        mark, index = _MARKS.get(words.folded), gaps.index(min(gaps))
        if mark and (before or words is row.words[-1]):
            index = before[-1] if before else 0
        elif words.folded in {"-", "+"} and min(gaps) < _SIGN_REACH:
            mark = words.folded
        elif not _ONLY_CURRENCY.fullmatch(words.folded):
            continue
        row.words.remove(words)
        row.sums[index] = row.sums[index]._replace(mark=row.sums[index].mark or mark or "")
