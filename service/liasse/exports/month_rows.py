"""The workbook's sheets for closing a month: VAT by rate, and the bank's lines."""

from liasse.books.bills import bills_in
from liasse.books.reconciliation import reconcile
from liasse.books.vat import vat_by_rate
from liasse.documents.contents import FolderContents
from liasse.exports.cells import Rows, Sheet, columns, field_columns, typed
from liasse.exports.style import Style
from liasse.models.reconciliation import PayablePaper


def vat_sheet(contents: FolderContents, style: Style) -> Sheet:
    headings = [
        *columns(style, side=12, regime=18, rate=10),
        *field_columns(style, "net", "tax", "currency"),
        *columns(style, paperCount=10, toCheckCount=16),
    ]
    rows: Rows = (
        [
            *(style.text(total.side), style.text(total.regime)),
            *(typed("amount", each) for each in (total.rate, total.net, total.tax)),
            *(total.currency, total.paper_count, total.to_check_count),
        ]
        for total in vat_by_rate(bills_in(contents))
    )
    return Sheet(style.text("vat"), headings, rows)


def bank_sheet(contents: FolderContents, style: Style) -> Sheet:
    """A row for each line, however many papers it pays, so that the amounts add up."""
    exhibits = {
        state.document.hash: (number, state.file_name)
        for number, state in enumerate(contents.exhibits, 1)
    }
    headings = [
        *columns(style, exhibit=6, fileName=32, page=8, review=12),
        *field_columns(style, "iban", "date"),
        *columns(style, label=50, amount=13),
        *field_columns(style, "currency"),
        *columns(style, status=18, pays=70, note=40),
    ]
    rows: Rows = (
        [
            *(*exhibits[line.file_hash], line.page, style.text(line.review), line.iban),
            *(typed("date", line.date), line.label, typed("amount", line.amount), line.currency),
            *(style.text(line.status), "; ".join(map(_paper_name, line.pays)), line.note),
        ]
        for line in reconcile(contents).transactions
        if contents.is_chosen(line.file_hash, line.paper)
    )
    return Sheet(style.text("bank"), headings, rows)


def _paper_name(paper: PayablePaper) -> str:
    return " ".join(filter(None, (paper.party, paper.number, f"({paper.file_name})")))
