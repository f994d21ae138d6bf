"""The first sheet: a row for each paper, and one for each document that has yet to give any."""

from collections.abc import Sequence
from decimal import Decimal

from liasse.checks.wording import paper_name
from liasse.documents.contents import FolderContents
from liasse.documents.states import DocumentState
from liasse.exports.cells import Rows, Sheet, Value, columns, field_columns, typed
from liasse.exports.style import Style
from liasse.extraction.papers import FIELDS, paper_type_named
from liasse.locales import translate
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.job import Failure
from liasse.models.papers import PaperSummary
from liasse.models.problems import Problem

# Programs count on the released columns' places, so the fields of later types come last.
_FIRST_FIELDS, _LATER_FIELDS = list(FIELDS)[:10], list(FIELDS)[10:]
_SUMMED = ("net", "tax", "total")


def paper_sheet(contents: FolderContents, style: Style) -> Sheet:
    headings = [
        *columns(style, exhibit=6, fileName=32, status=11),
        *field_columns(style, DOCUMENT_TYPE, *_FIRST_FIELDS),
        *columns(style, pageCount=9, notes=40, fileHash=20),
        *columns(style, paper=8, firstPage=14, lastPage=14, review=12, unsure=28, alarms=28),
        *columns(style, duplicateOf=32, uncountedTotal=18, signedNet=14, signedTax=14),
        *columns(style, signedTotal=14),
        *field_columns(style, *_LATER_FIELDS),
    ]
    rows = (row + [None] * (len(headings) - len(row)) for row in _rows(contents, style))
    return Sheet(style.text("documents"), headings, rows)


def signed(paper: PaperSummary, amount: str | None, whole: Decimal | None = None) -> Value:
    """A credit note takes away, whichever sign it prints. `whole` is what this is a part of."""
    if not amount:
        return None
    value = Decimal(amount)
    is_reversed = paper.type == "credit-note" and (value if whole is None else whole) > 0
    return -value if is_reversed else value


def _rows(contents: FolderContents, style: Style) -> Rows:
    for number, state in enumerate(contents.exhibits, 1):
        entry = state.entry
        head: list[Value] = [number, state.file_name, style.text(entry.status)]
        if state.result is None:
            notes = _notes([entry.error] if isinstance(entry, Failure) else [], style)
            yield [*head, None, *(None for _ in _FIRST_FIELDS), None, notes, state.document.hash]
        else:
            for paper in contents.chosen_papers(state):
                yield head + _paper_cells(contents, state, paper, style)


def _paper_cells(
    contents: FolderContents, state: DocumentState, paper: PaperSummary, style: Style
) -> list[Value]:
    original = contents.original_of(state, paper)
    paper_type = paper_type_named(paper.type)
    values = {name: typed(value_type, paper.value(name)) for name, value_type in FIELDS.items()}
    # So that a column adds up to the folder's bills: a payslip's total is not one of them.
    if original:
        left_out = [name for name in FIELDS if FIELDS[name] == "amount"]
    else:
        left_out = ["total"] if "total" in paper_type.fields and not paper_type.is_bill else []
    is_counted = paper_type.is_bill and not original
    shown = values | dict.fromkeys(left_out)
    warnings = state.result.warnings if state.result else []
    codes = dict.fromkeys(contents.alarms_on(state, paper))
    return [
        style.type_name(paper.type),
        *(shown[name] for name in _FIRST_FIELDS),
        len(paper.pages),
        _notes([each for each in warnings if each.page in {None, *paper.pages}], style),
        state.document.hash,
        *(paper.id, paper.first_page, paper.pages[-1], style.text(paper.review)),
        ", ".join(_not_sure(paper, style)),
        ", ".join(translate(f"check.{code}.title", style.lang) for code in codes),
        paper_name(original, contents.folder.hash, style.lang) if original else None,
        values["total"] if left_out else None,
        *(signed(paper, paper.value(name)) if is_counted else None for name in _SUMMED),
        *(shown[name] for name in _LATER_FIELDS),
    ]


def _not_sure(paper: PaperSummary, style: Style) -> list[str]:
    """What it lacks and should have, too."""
    if paper.review == "approved":
        return []
    unsure = {name for name, field in paper.fields.items() if not field.sure}
    names = [name for name in FIELDS if name in unsure or name in paper.doubts]
    labels = map(style.field_label, [DOCUMENT_TYPE, *names] if "type" in paper.doubts else names)
    return [*labels, style.text("parties")] if "parties" in paper.doubts else [*labels]


def _notes(problems: Sequence[Problem], style: Style) -> str:
    return " ".join(dict.fromkeys(problem.explanation(style.lang) for problem in problems))
