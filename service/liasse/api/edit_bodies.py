"""The bodies of the routes that correct papers, and the edits that they ask for."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.alias_generators import to_camel

from liasse.api.requests import JsonBody
from liasse.documents.edits import PaperEdit, Rows
from liasse.documents.stale import SeenPaper
from liasse.errors import LiasseError
from liasse.extraction.papers import FIELDS
from liasse.extraction.values import parse_cell, parse_parcel, parse_value
from liasse.locales import Language
from liasse.models.fields import DOCUMENT_TYPE, Place
from liasse.models.page import Box
from liasse.models.papers import LineItem, TaxLine, Transaction
from liasse.models.sale import Mention, Party, Report, ReportKind, Role, Sighting

_MOST_ROWS = 5000
_MOST_SALE_ROWS = 200

TypedValue = str | int | Annotated[float, Field(allow_inf_nan=False)] | None
_Side = Annotated[float, Field(ge=0, le=1)]
_Row = TypeVar("_Row", LineItem, TaxLine, Transaction, Party, Report)
_REQUIRED_CELLS: dict[type[Place], tuple[str, str]] = {
    Transaction: ("amount", "bad-request.amount"),
    Party: ("surname", "bad-request.empty"),
}
"""With the refusal of a row that lacks it."""
_CHOSEN_COLUMNS = frozenset({"role", "kind", "isPositive"})


class WrappedValue(BaseModel):
    """A field in the shape that results give it."""

    value: TypedValue


class _Placed(JsonBody):
    page: int | None = None
    box: tuple[_Side, _Side, _Side, _Side] | None = None


class PlacedValue(_Placed):
    """A value, and where the paper prints it. A result's other keys are ignored."""

    model_config = ConfigDict(extra="ignore")

    value: TypedValue


class TypedLine(_Placed):
    description: str | None = None
    quantity: TypedValue = None
    unit_price: TypedValue = None
    tax_rate: TypedValue = None
    amount: TypedValue = None


class TypedTax(_Placed):
    rate: TypedValue = None
    net: TypedValue = None
    tax: TypedValue = None


class TypedTransaction(_Placed):
    date: str | None = None
    label: str | None = None
    amount: TypedValue = None


class TypedParty(_Placed):
    role: Role
    surname: str | None = None
    given_names: str | None = None
    married_name: str | None = None
    birth_date: str | None = None
    legal_form: str | None = None


class TypedParcel(_Placed):
    value: str


class TypedReport(_Placed):
    kind: ReportKind
    date: str | None = None
    expiry_date: str | None = None
    is_positive: bool | None = None
    ocr_confidence: float | None = None
    """Ignored, so that a report can be sent back as a result gave it."""


def _model_of(name: str, keys: Sequence[str], value: object, **others: Any) -> type[BaseModel]:
    fields: dict[str, Any] = dict.fromkeys(keys, (value, None)) | others
    return create_model(name, __config__=ConfigDict(strict=True, extra="forbid"), **fields)


if TYPE_CHECKING:
    CorrectionsBody = BaseModel
    TypedFields = BaseModel
else:
    CorrectionsBody = _model_of(
        "CorrectionsBody",
        [*FIELDS, DOCUMENT_TYPE],
        TypedValue | WrappedValue,
        seen=(SeenPaper | None, None),
    )
    TypedFields = _model_of("TypedFields", [*FIELDS], TypedValue | PlacedValue)


class PaperChanges(JsonBody):
    """Null withdraws a correction, and "" says that there is no such value."""

    type: str | None = None
    fields: TypedFields | None = None
    lines: Annotated[list[TypedLine], Field(max_length=_MOST_ROWS)] | None = None
    taxes: Annotated[list[TypedTax], Field(max_length=_MOST_ROWS)] | None = None
    transactions: Annotated[list[TypedTransaction], Field(max_length=_MOST_ROWS)] | None = None
    parties: Annotated[list[TypedParty], Field(max_length=_MOST_SALE_ROWS)] | None = None
    parcels: Annotated[list[str | TypedParcel], Field(max_length=_MOST_SALE_ROWS)] | None = None
    reports: Annotated[list[TypedReport], Field(max_length=_MOST_SALE_ROWS)] | None = None
    review: Literal["approved", "to-check"] | None = None
    seen: SeenPaper | None = None
    """Nothing is done if the paper is no longer so."""


class SeenStarts(JsonBody):
    starts: list[int]


class PaperStarts(JsonBody):
    """Null leaves them to Liasse again."""

    starts: list[int] | None
    seen: SeenStarts | None = None
    """Nothing is done if the papers no longer start there."""


def edit_of_fields(body: BaseModel, lang: Language | None) -> PaperEdit:
    given = _sent(body)
    seen = given.pop("seen", None) or SeenPaper()
    return PaperEdit({name: _value(name, each, lang) for name, each in given.items()}, seen=seen)


def edit_of_paper(body: PaperChanges, pages: list[int], lang: Language) -> PaperEdit:
    given = _sent(body.fields) if body.fields else {}
    if "type" in body.model_fields_set:
        given[DOCUMENT_TYPE] = body.type
    rows: dict[str, Rows | None] = {
        "lines": _rows("lines", body.lines, LineItem, pages, lang),
        "taxes": _rows("taxes", body.taxes, TaxLine, pages, lang),
        "transactions": _rows("transactions", body.transactions, Transaction, pages, lang),
        "parties": _rows("parties", body.parties, Party, pages, lang),
        "parcels": None if body.parcels is None else _parcels(body.parcels, pages),
        "reports": _rows("reports", body.reports, Report, pages, lang),
    }
    placed = {name: each for name, each in given.items() if isinstance(each, PlacedValue)}
    places = {name: _place(name, each, pages) for name, each in placed.items()}
    return PaperEdit(
        values={name: _value(name, each, lang) for name, each in given.items()},
        places={name: place for name, place in places.items() if place.box},
        rows={name: rows[name] for name in rows if name in body.model_fields_set},
        review=body.review,
        seen=body.seen or SeenPaper(),
    )


def _sent(body: BaseModel) -> dict[str, Any]:
    return {name: given for name, given in body if name in body.model_fields_set}


def _value(
    name: str, given: TypedValue | WrappedValue | PlacedValue, lang: Language | None
) -> str | None:
    typed = given.value if isinstance(given, WrappedValue | PlacedValue) else given
    if isinstance(typed, float):  # "1.234" might be a thousand.
        typed = f"{typed:.2f}"
    return None if typed is None else parse_value(name, str(typed), lang)


def _place(name: str, given: _Placed, pages: list[int]) -> Place:
    if given.page is None and given.box is None:
        return Place()
    box = given.box and Box(*given.box)
    if given.page not in pages or (box and (box.left > box.right or box.top > box.bottom)):
        raise LiasseError("bad-request.place", name=name, first=pages[0], last=pages[-1])
    return Place(page=given.page, box=box)


def _rows(
    name: str, typed: Sequence[_Placed] | None, model: type[_Row], pages: list[int], lang: Language
) -> list[_Row] | None:
    """One with nothing in it is left out."""
    if typed is None:
        return None
    rows = []
    for number, row in enumerate(typed, 1):
        cells = {
            to_camel(key): _cell(f"{name} {number}, {to_camel(key)}", to_camel(key), given, lang)
            for key, given in row
            if key not in Sighting.model_fields and given is not None
        }
        filled = {key: cell for key, cell in cells.items() if cell not in {None, ""}}
        required, refusal = _REQUIRED_CELLS.get(model, ("", ""))
        if filled and required and required not in filled:
            raise LiasseError(refusal, name=f"{name} {number}, {required}")
        if filled:
            rows.append(model.model_validate(filled | dict(_place(f"{name} {number}", row, pages))))
    return rows


def _parcels(typed: Sequence[str | TypedParcel], pages: list[int]) -> list[Mention]:
    """Each once."""
    parcels: dict[str, Mention] = {}
    for number, given in enumerate(typed, 1):
        row = TypedParcel(value=given) if isinstance(given, str) else given
        if row.value.strip():
            value = parse_parcel(f"parcels {number}, value", row.value)
            place = _place(f"parcels {number}", row, pages)
            parcels.setdefault(value, Mention(value=value, **dict(place)))
    return [*parcels.values()]


def _cell(name: str, column: str, given: str | float, lang: Language) -> str | float | None:
    if column in _CHOSEN_COLUMNS:
        return given
    if isinstance(given, str):
        return parse_cell(name, column, given, lang)
    return parse_cell(name, column, f"{Decimal(str(given)):f}", "en")
