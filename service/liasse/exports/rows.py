"""A folder as rows of typed cells, for any kind of sheet."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from liasse import clock
from liasse.exports.style import Style
from liasse.extraction.checks import folder_checks
from liasse.extraction.fields.field import FIELD_NAMES
from liasse.store.listing import results_in
from liasse.store.states import State, current_state

Value = str | int | Decimal | date | None
Rows = Iterator[list[Value]]
"""The headings come first."""


def name_in(state: State) -> str:
    return str(state.entry.get("fileName") or state.document.hash)


def _typed(name: str, value: str | None) -> Value:
    if value and name in {"date", "dueDate"}:
        return date.fromisoformat(value)
    return Decimal(value) if value and name in {"net", "tax", "total", "amount"} else value


def document_rows(states: list[State], style: Style) -> Rows:
    first, last = (
        ("exhibit", "fileName", "status", "documentType"),
        ("pageCount", "notes", "fileHash"),
    )
    yield [style.say(key) for key in (*first, *FIELD_NAMES, *last)]
    for number, state in enumerate(states, 1):
        entry, fields = state.entry, state.entry.get("fields", {})
        problems = [entry["error"]] if state.status == "error" else entry.get("warnings", [])
        yield [
            *(number, name_in(state), style.say(state.status)),
            style.say(entry.get("documentType", "")),
            *(_typed(name, fields.get(name, {}).get("value")) for name in FIELD_NAMES),
            entry.get("pageCount"),
            " ".join(dict.fromkeys(problem["message"] for problem in problems)),
            state.document.hash,
        ]


def entity_rows(states: list[State], style: Style) -> Rows:
    keys = ("exhibit", "fileName", "page", "documentType", "value", "currency", "check", "text")
    yield [style.say(key) for key in keys]
    for number, state in enumerate(states, 1):
        whole = current_state(state.document, whole=True)
        for entity in whole.entry.get("entities", ()) if whole else ():
            yield [
                *(number, name_in(state), entity["page"], entity["type"]),
                _typed(entity["type"], entity["value"]),
                *(entity.get("currency"), style.say(entity["check"] or ""), entity["text"]),
            ]


def check_rows(states: list[State], style: Style) -> Rows:
    yield [style.say(key) for key in ("check", "message", "documents")]
    names = {state.document.hash: name_in(state) for state in states}
    for check in folder_checks(results_in(states), clock.today(), style.lang):
        yield [
            check["code"],
            check["message"],
            ", ".join(map(names.__getitem__, check["fileHashes"])),
        ]
