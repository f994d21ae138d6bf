"""The workbook's sheets for closing a month: VAT by rate, and the bank's lines."""

from liasse.books.bills import bills_in
from liasse.books.vat import vat_by_rate
from liasse.documents.contents import FolderContents
from liasse.exports.cells import Rows, Sheet, columns, field_columns, typed
from liasse.exports.style import Style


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
