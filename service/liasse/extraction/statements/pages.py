"""Whether a page goes on with the statement before it, or starts another."""

from dataclasses import dataclass, field
from decimal import Decimal

from liasse.extraction.statements.balances import Balance
from liasse.extraction.statements.period import periods_in
from liasse.extraction.statements.table import Table

_TITLE = "bank-statement"


@dataclass
class Sheet:
    """What one page has of a statement."""

    start: int
    """Of its first transaction, in the text."""
    period: tuple[int, ...] | None = None
    lines: int = 0
    has_headings: bool = False
    above: list[Balance] = field(default_factory=list)
    below: list[Balance] = field(default_factory=list)
    """The balances after its last transaction."""

    @property
    def openings(self) -> list[Balance]:
        return [each for each in self.above if each.kind in {"opening", "balance", "brought"}]


def sheets_of(table: Table) -> dict[int, Sheet]:
    """By page number."""
    spans, dated = table.transcript.page_spans, set(table.dated)
    sheets = {number: Sheet(end) for number, (_, end) in enumerate(spans, 1)}
    balances: dict[int, list[Balance]] = {}
    for each in table.balances:
        balances.setdefault(each.row, []).append(each)
    for index, row in enumerate(table.rows):
        sheet = sheets[row.page]
        sheet.has_headings |= index in table.headings
        (sheet.below if sheet.lines else sheet.above).extend(balances.get(index, ()))
        if index in dated:
            sheet.start = min(sheet.start, row.cells[0].start)
            sheet.lines, sheet.below = sheet.lines + 1, []
    for number, sheet in sheets.items():
        period = next(periods_in(table.transcript.folded, spans[number - 1][0], sheet.start), None)
        sheet.period = period and (period.last.day, period.last.month, period.last.year or 0)
    return sheets


@dataclass
class StatementSoFar:
    title: str | None = None
    period: tuple[int, ...] | None = None
    lines: int = 0
    has_headings: bool = False
    openings: set[Decimal] = field(default_factory=set)
    closings: set[Decimal] = field(default_factory=set)
    """Those after the last transaction."""

    def add(self, sheet: Sheet, title: str | None) -> None:
        self.title, self.period = self.title or title, self.period or sheet.period
        self.has_headings |= sheet.has_headings
        if not self.lines:
            self.openings |= {each.sum.size for each in sheet.openings}
        after = sheet.below if sheet.lines else sheet.above if self.lines else []
        closings = {each.sum.size for each in after if each.kind in {"closing", "balance"}}
        self.closings = closings if sheet.lines else self.closings | closings
        self.lines += sheet.lines

    def is_ended_by(
        self, sheet: Sheet, title: str | None, numbering: tuple[int, int | None] | None
    ) -> bool | None:
        """None where these are not a statement's pages, or do not tell."""
        is_untitled = self.title is None and self.openings and (self.has_headings or self.lines > 2)
        if not (self.title == _TITLE or is_untitled):
            return None
        own = [each for each in sheet.openings if each.sum.size not in self.openings]
        opens = bool(own and self.lines)
        is_same_period = bool(sheet.period and sheet.period == self.period)
        if (
            opens
            and self.closings
            and sheet.lines
            and not {e.sum.size for e in own} & self.closings
        ):
            return True  # Another account, even under the same numbering.
        if numbering and numbering[0] > 1:
            return False if title in {None, _TITLE} or is_same_period else None
        if title not in {None, _TITLE} and not (is_same_period or sheet.has_headings):
            return None
        if sheet.period and self.period and not is_same_period:
            return True if sheet.openings or title else None
        if opens and numbering:
            return True
        if opens and not is_same_period:
            kinds = {each.kind for each in own}
            has_a_summary = "opening" in kinds and any(e.kind == "closing" for e in sheet.above)
            if (self.closings and (title or "opening" in kinds)) or has_a_summary:
                return True
        if title not in {None, _TITLE} and not is_same_period:
            return None
        return False if sheet.lines or sheet.above or is_same_period else None
