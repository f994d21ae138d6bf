"""Whether a page goes on with the statement before it, or starts another."""

from decimal import Decimal

from msgspec import Struct, field

from liasse.extraction.statements.balances import Balance
from liasse.extraction.statements.period import periods_in
from liasse.extraction.statements.table import Table

_TITLE = "bank-statement"


class Sheet(Struct):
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
    spans = table.transcript.page_spans
    sheets = {number: Sheet(end) for number, (_, end) in enumerate(spans, 1)}
    balances: dict[int, list[Balance]] = {}
    for each in table.balances:
        balances.setdefault(each.row, []).append(each)
    for index, row in enumerate(table.rows):
        sheet = sheets[row.page]
        sheet.has_headings |= index in table.headings
        (sheet.below if sheet.lines else sheet.above).extend(balances.get(index, ()))
        if index in table.lines:
            sheet.start = min(sheet.start, table.rows[table.lines[index]].cells[0].start)
            sheet.lines, sheet.below = sheet.lines + 1, []
    for number, sheet in sheets.items():
        period = next(periods_in(table.transcript.folded, spans[number - 1][0], sheet.start), None)
        sheet.period = period and (period.last.day, period.last.month, period.last.year or 0)
    return sheets


class StatementSoFar(Struct):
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
            is_headed = title == _TITLE or (numbering and numbering[0] == 1 and not title)
            is_a_first_page = is_headed and sheet.openings and sheet.lines
            return True if self.title and is_a_first_page else None
        is_same_period = bool(sheet.period and sheet.period == self.period)
        own = [each for each in sheet.openings if each.sum.size not in self.openings]
        own = own if self.lines and self.openings else []  # A summary may come last.
        named = {each.sum.size for each in own if each.kind != "brought"}
        if named and sheet.lines and self.closings and named.isdisjoint(self.closings):
            return True  # Another account, even under the same numbering.
        is_foreign = title not in {None, _TITLE} and not is_same_period
        if numbering and numbering[0] > 1:
            return None if is_foreign else False
        if sheet.period and self.period and not is_same_period:
            return True if sheet.openings or title == _TITLE else None
        if own and (numbering or (not is_same_period and self._opens(sheet, own, title))):
            return True
        goes_on = sheet.lines or sheet.above or is_same_period
        return False if goes_on and not is_foreign else None

    def _opens(self, sheet: Sheet, own: list[Balance], title: str | None) -> bool:
        """Some banks repeat the title on each page, over the balance brought forward."""
        has_an_opening = any(each.kind == "opening" for each in own)
        is_named = any(each.kind != "brought" for each in own)
        has_a_summary = (
            is_named and len({e.sum.size for e in sheet.above if e.kind != "brought"}) > 1
        )
        return has_a_summary or bool(self.closings and (title or has_an_opening))
