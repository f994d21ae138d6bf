"""One table of a document as a workbook."""

import re
from decimal import Decimal
from typing import IO

import xlsxwriter

from liasse.exports.sheets import write_text
from liasse.models.result import ResultTable

# With two decimals, or with none and no mark, a number reads the same in every country.
_AMOUNT = re.compile(
    r"([-+−]?) ?(0|[1-9]\d{0,11}|[1-9]\d{0,2}(?:[ .,'\xa0\u202f]\d{3}){1,3})[.,](\d\d)(?: ?(€))?"
)
_WHOLE = re.compile(r"0|-?[1-9]\d{0,3}")
_WIDEST_COLUMN = 60


def write_table(parts: list[ResultTable], file: IO[bytes]) -> None:
    """`parts` are a table and those that continue it, whose titles are not repeated."""
    first, *rest = parts
    rows = [*first.rows, *(row for part in rest for row in part.rows[part.header_rows :])]
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        amounts = {
            None: book.add_format({"num_format": "#,##0.00"}),
            "€": book.add_format({"num_format": '#,##0.00 "€"'}),
        }
        for column, texts in enumerate(zip(*rows, strict=False)):
            sheet.set_column(column, column, min(_WIDEST_COLUMN, 2 + max(map(len, texts))))
        for line, row in enumerate(rows):
            is_title = line < first.header_rows
            for column, text in enumerate(row):
                if not is_title and (found := _AMOUNT.fullmatch(text)):
                    value = Decimal(f"{re.sub('[^0-9]', '', found[2])}.{found[3]}")
                    signed = -value if found[1] in {"-", "−"} else value
                    sheet.write_number(line, column, signed, amounts[found[4]])
                elif not is_title and _WHOLE.fullmatch(text):
                    sheet.write_number(line, column, int(text))
                elif text:
                    write_text(sheet, line, column, text, bold if is_title else None)
