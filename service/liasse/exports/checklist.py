"""A sale's checklist in the exports, where each paper goes by its exhibit's number."""

from collections.abc import Iterator
from dataclasses import dataclass

from liasse.documents.contents import FolderContents
from liasse.exports.cells import Rows, Sheet, columns, field_columns, typed
from liasse.exports.style import Style
from liasse.locales import translate
from liasse.locales.formatting import date_text
from liasse.models.checklist import ChecklistItem
from liasse.sale.file import Sale
from liasse.sale.wording import checklist_of


@dataclass(frozen=True)
class ChecklistRow:
    section: str
    item: ChecklistItem
    state: str
    exhibit: int | None


def checklist_rows(contents: FolderContents, style: Style) -> Iterator[ChecklistRow]:
    numbers = {state.document.hash: number for number, state in enumerate(contents.states, 1)}
    for section in checklist_of(contents.sale, style.lang).sections:
        for item in section.items:
            state = translate(f"checklist.state.{item.state}", style.lang)
            exhibit = numbers[item.paper.file_hash] if item.paper else None
            yield ChecklistRow(section.title, item, state, exhibit)


def caution(sale: Sale, style: Style) -> str:
    return translate("checklist.caution", style.lang, day=date_text(sale.judged_on, style.lang))


def checklist_sheet(contents: FolderContents, style: Style) -> Sheet | None:
    """None unless the folder is a sale."""
    if not (sale := contents.sale):
        return None

    def rows() -> Rows:
        for row in checklist_rows(contents, style):
            item = row.item
            yield [
                *(row.section, item.label, row.state, row.exhibit),
                item.paper.file_name if item.paper else None,
                *(typed("date", each) for each in (item.date, item.valid_until)),
                *(item.reason, item.note),
            ]
        yield [caution(sale, style)]

    headings = [
        *columns(style, concerns=36, paper=50, status=14, exhibit=6, fileName=32),
        *field_columns(style, "date", "expiryDate"),
        *columns(style, notes=60, note=50),
    ]
    return Sheet(translate("checklist.title", style.lang), headings, rows())
