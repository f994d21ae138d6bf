"""The workbook's other sheets: entities, checks, and the lines and taxes of the bills."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

from liasse.checks.wording import check_list
from liasse.documents.contents import FolderContents
from liasse.exports.cells import Columns, Rows, Sheet, Value, columns, field_columns, typed
from liasse.exports.paper_rows import signed
from liasse.exports.style import Style
from liasse.extraction.papers import FIELDS, paper_type_named
from liasse.filed_paper import FiledPaper
from liasse.models.checks import Check, DismissedCheck
from liasse.models.entities import AmountEntity
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.papers import ResultPaper

_BILL_FIELDS = ("number", "date", "seller", "currency")


def entity_sheet(contents: FolderContents, style: Style) -> Sheet:
    headings = [
        *columns(style, exhibit=6, fileName=32, page=8),
        *field_columns(style, DOCUMENT_TYPE),
        *columns(style, value=40),
        *field_columns(style, "currency"),
        *columns(style, check=11, text=40),
    ]
    rows: Rows = (
        [
            *(number, state.file_name, entity.page),
            style.word_for(entity.type, f"noun.{entity.type}"),
            typed(entity.type, entity.value),
            entity.currency if isinstance(entity, AmountEntity) else None,
            style.text(entity.check) if entity.check else "",
            entity.text,
        ]
        for number, state, result in contents.whole_results()
        for entity in result.entities
    )
    return Sheet(style.text("entities"), headings, rows)


def check_sheet(contents: FolderContents, style: Style) -> Sheet:
    names = {state.document.hash: state.file_name for state in contents.states}

    def row(check: Check) -> list[Value]:
        cells: list[Value] = [
            style.word_for(check.code, f"check.{check.code}.title"),
            check.message,
        ]
        cells.append(", ".join(names[each] for each in check.file_hashes))
        if isinstance(check, DismissedCheck):
            cells += [date.fromisoformat(check.timestamp.partition("T")[0]), check.note]
        return cells

    def is_chosen(filed: FiledPaper) -> bool:
        is_own = filed.folder_hash == contents.folder.hash
        return is_own and contents.is_chosen(filed.result.file_hash, filed.paper.id)

    findings = [each for each in contents.findings if any(map(is_chosen, each.alarm.papers))]
    found = check_list(findings, contents.folder.hash, style.lang)
    headings = columns(style, check=32, message=110, documents=50, settledOn=12, note=50)
    return Sheet(style.text("checks"), headings, map(row, [*found.checks, *found.dismissed]))


def line_sheet(contents: FolderContents, style: Style) -> Sheet:
    own = columns(style, description=50, quantity=10, unitPrice=13, rate=10, amount=13)
    return _bill_sheet("lines", own, _line_rows, contents, style)


def tax_sheet(contents: FolderContents, style: Style) -> Sheet:
    own = [*columns(style, rate=10), *field_columns(style, "net", "tax")]
    return _bill_sheet("taxes", own, _tax_rows, contents, style)


def _bill_sheet(
    name: str,
    own: Columns,
    rows_of: Callable[[ResultPaper], Rows],
    contents: FolderContents,
    style: Style,
) -> Sheet:
    """The rows of each bill that counts, after the cells that say which bill it is."""
    headings = [
        *columns(style, exhibit=6, fileName=32, paper=8, review=12),
        *field_columns(style, DOCUMENT_TYPE, *_BILL_FIELDS),
        *own,
    ]
    rows: Rows = (
        [
            *(number, state.file_name, paper.id, style.text(paper.review)),
            style.type_name(paper.type),
            *(typed(FIELDS[field], paper.value(field)) for field in _BILL_FIELDS),
            *cells,
        ]
        for number, state, result in contents.whole_results()
        for paper in result.papers
        if paper_type_named(paper.type).is_bill and not contents.original_of(state, paper)
        for cells in rows_of(paper)
    )
    return Sheet(style.text(name), headings, rows)


def _line_rows(paper: ResultPaper) -> Rows:
    whole = _sum([line.amount for line in paper.lines])
    for line in paper.lines:
        figures = (line.quantity, line.unit_price, line.tax_rate)
        yield [
            line.description,
            *(typed("amount", each) for each in figures),
            signed(paper, line.amount, whole),
        ]


def _tax_rows(paper: ResultPaper) -> Rows:
    nets, taxes = _sum([row.net for row in paper.taxes]), _sum([row.tax for row in paper.taxes])
    for row in paper.taxes:
        yield [
            typed("amount", row.rate),
            signed(paper, row.net, nets),
            signed(paper, row.tax, taxes),
        ]


def _sum(amounts: list[str | None]) -> Decimal:
    return sum(map(Decimal, filter(None, amounts)), Decimal(0))
