"""A sheet as rows of typed cells, for any kind of file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from liasse.exports.style import Style
from liasse.extraction.papers import FIELDS
from liasse.models.fields import DOCUMENT_TYPE, ValueType

Value = str | int | Decimal | date | None
Rows = Iterator[list[Value]]
Columns = list[tuple[str, int]]
"""Each heading, with its width in characters."""

_PARSERS: dict[str, Callable[[str], Value]] = {"date": date.fromisoformat, "amount": Decimal}
_TYPE_WIDTH = 15
_WIDTHS: dict[ValueType, int] = {
    "reference": 18,
    "name": 28,
    "date": 12,
    "amount": 13,
    "currency": 10,
    "iban": 33,
}


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Columns
    rows: Rows

    @property
    def headings(self) -> list[str]:
        return [heading for heading, _ in self.columns]


def columns(style: Style, **widths: int) -> Columns:
    return [(style.text(key), width) for key, width in widths.items()]


def field_columns(style: Style, *names: str) -> Columns:
    return [
        (style.field_label(name), _TYPE_WIDTH if name == DOCUMENT_TYPE else _WIDTHS[FIELDS[name]])
        for name in names
    ]


def inert(text: str) -> str:
    """For a file of plain text, which a spreadsheet would search for formulas."""
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def typed(value_type: str, value: str | None) -> Value:
    return _PARSERS.get(value_type, str)(value) if value else None
