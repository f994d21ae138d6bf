"""A folder as rows of typed cells, for any kind of sheet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from liasse import clock
from liasse.checks import folder_checks
from liasse.documents.listing import results_in
from liasse.documents.states import DocumentState, document_state
from liasse.exports.style import Style
from liasse.extraction.papers import FIELDS
from liasse.models.entities import AmountEntity
from liasse.models.fields import DOCUMENT_TYPE, ValueType
from liasse.models.job import Failure
from liasse.models.result import Result, ResultSummary

Value = str | int | Decimal | date | None
Rows = Iterator[list[Value]]

_WIDTHS: dict[ValueType, int] = {
    "reference": 18,
    "name": 28,
    "date": 12,
    "amount": 13,
    "currency": 10,
    "iban": 33,
}
# Programs count on the released columns' places, so the fields of later types come last.
_FIRST_FIELDS, _LATER_FIELDS = list(FIELDS)[:10], list(FIELDS)[10:]


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: list[tuple[str, int]]
    """Each heading, with its width in characters."""
    rows: Rows

    @property
    def headings(self) -> list[str]:
        return [heading for heading, _ in self.columns]


def document_sheet(states: list[DocumentState], style: Style) -> Sheet:
    columns = [
        *_columns(style, exhibit=6, fileName=32, status=11),
        (style.field_label(DOCUMENT_TYPE), 15),
        *((style.field_label(name), _WIDTHS[FIELDS[name]]) for name in _FIRST_FIELDS),
        *_columns(style, pageCount=9, notes=40, fileHash=20),
        *((style.field_label(name), _WIDTHS[FIELDS[name]]) for name in _LATER_FIELDS),
    ]
    rows = (_document_row(number, state, style) for number, state in enumerate(states, 1))
    return Sheet(style.text("documents"), columns, rows)


def entity_sheet(states: list[DocumentState], style: Style) -> Sheet:
    columns = [
        *_columns(style, exhibit=6, fileName=32, page=8),
        (style.field_label(DOCUMENT_TYPE), 13),
        *_columns(style, value=40),
        (style.field_label("currency"), 10),
        *_columns(style, check=11, text=40),
    ]
    return Sheet(style.text("entities"), columns, _entity_rows(states, style))


def check_sheet(states: list[DocumentState], style: Style) -> Sheet:
    names = {state.document.hash: state.file_name for state in states}
    rows: Rows = (
        [check.code, check.message, ", ".join(names[each] for each in check.file_hashes)]
        for check in folder_checks(results_in(states), clock.today(), style.lang)
    )
    return Sheet(style.text("checks"), _columns(style, check=18, message=110, documents=50), rows)


def _columns(style: Style, **widths: int) -> list[tuple[str, int]]:
    return [(style.text(key), width) for key, width in widths.items()]


_PARSERS: dict[str, Callable[[str], Value]] = {"date": date.fromisoformat, "amount": Decimal}


def _typed(value_type: str, value: str) -> Value:
    return _PARSERS.get(value_type, str)(value) if value else None


def _field(result: ResultSummary | None, name: str) -> Value:
    return _typed(FIELDS[name], result.value(name)) if result else None


def _document_row(number: int, state: DocumentState, style: Style) -> list[Value]:
    entry, result = state.entry, state.result
    problems = [entry.error] if isinstance(entry, Failure) else result.warnings if result else []
    return [
        *(number, state.file_name, style.text(entry.status)),
        style.type_name(result.document_type) if result else "",
        *(_field(result, name) for name in _FIRST_FIELDS),
        result.page_count if result else None,
        " ".join(dict.fromkeys(problem.explanation(style.lang) for problem in problems)),
        state.document.hash,
        *(_field(result, name) for name in _LATER_FIELDS),
    ]


def _entity_rows(states: list[DocumentState], style: Style) -> Rows:
    for number, state in enumerate(states, 1):
        whole = document_state(state.document, whole=True)
        for entity in whole.result.entities if whole and isinstance(whole.result, Result) else ():
            yield [
                *(number, state.file_name, entity.page, entity.type),
                _typed(entity.type, entity.value),
                entity.currency if isinstance(entity, AmountEntity) else None,
                style.text(entity.check) if entity.check else "",
                entity.text,
            ]
