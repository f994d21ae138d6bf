"""Changing the checklist of a folder's sale, and the office's own."""

import secrets
from collections.abc import Mapping
from typing import Any

from liasse import clock
from liasse.documents.alarms import clean_note
from liasse.documents.contents import FolderContents
from liasse.errors import LiasseError
from liasse.locales import Language
from liasse.models.checklist import ItemEdit, OfficeChecklist
from liasse.sale.file import Sale
from liasse.sale.items import items_of
from liasse.sale.requirements import requirements, shipped_text
from liasse.store import checklists, folders
from liasse.store.incoming import printable
from liasse.store.paths import DataDir, Folder

_LONGEST_LABEL = 200
_LONGEST_OFFICE_TEXT = 100_000


def add_item(contents: FolderContents, label: str, section: str) -> None:
    sections = [*(each.id for each in _sale(contents).parties), "property", "sale"]
    if section not in sections:
        raise LiasseError("bad-request.choice", name="section", choices=", ".join(sections))
    label = printable(" ".join(label.split()))
    if not 0 < len(label) <= _LONGEST_LABEL:
        raise LiasseError("bad-request.item-label", limit=_LONGEST_LABEL)
    _update(contents.folder, f"added-{secrets.token_hex(6)}", {"label": label, "section": section})


def change_item(contents: FolderContents, item_id: str, changes: Mapping[str, Any]) -> None:
    """Of `state`, `file_hash`, `paper`, `months` and `note`. None takes a change back."""
    _require_item(contents, item_id)
    values = {name: changes[name] for name in changes.keys() & {"state", "months"}}
    if "note" in changes:
        values["note"] = clean_note(changes["note"] or "")
    if file_hash := changes.get("file_hash"):
        first_page = _first_page(_sale(contents), file_hash, changes.get("paper"))
        values |= {"file_hash": file_hash, "first_page": first_page}
    elif changes.get("paper") is not None:
        raise LiasseError("bad-request.item-paper")
    elif "file_hash" in changes:
        values |= {"file_hash": None, "first_page": None}
    _update(contents.folder, item_id, values)


def reset_item(contents: FolderContents, item_id: str) -> None:
    """An item that was added goes."""
    _require_item(contents, item_id)
    with contents.folder.changing():
        edits = checklists.read_edits(contents.folder)
        edits.pop(item_id, None)
        checklists.save_edits(contents.folder, edits)


def reset(folder: Folder) -> None:
    with folder.changing():
        checklists.save_edits(folders.require(folder), {})


def office_checklist(data: DataDir, lang: Language) -> OfficeChecklist:
    text, warnings = checklists.read_office_text(data), []
    try:
        requirements(text)
    except LiasseError as error:
        warnings.append(error.problem(lang))
    return OfficeChecklist(text=text, shipped=shipped_text(), warnings=warnings)


def replace_office_checklist(data: DataDir, text: str) -> None:
    if len(text) > _LONGEST_OFFICE_TEXT:
        raise LiasseError("bad-request.long-value", name="text", limit=_LONGEST_OFFICE_TEXT)
    requirements(text)
    checklists.save_office_text(data, text)


def _sale(contents: FolderContents) -> Sale:
    if contents.sale is None:
        raise LiasseError("conflict.no-sale")
    return contents.sale


def _require_item(contents: FolderContents, item_id: str) -> None:
    if all(each.id != item_id for each in items_of(_sale(contents))):
        raise LiasseError("not-found.item")


def _first_page(sale: Sale, file_hash: str, paper_id: int | None) -> int:
    papers = [each.paper for each in sale.papers if each.result.file_hash == file_hash]
    if not papers:
        raise LiasseError("not-found.document")
    for paper in papers:
        if paper_id in {None, paper.id}:
            return paper.first_page
    raise LiasseError("not-found.paper")


def _update(folder: Folder, item_id: str, values: Mapping[str, Any]) -> None:
    with folder.changing():
        edits = checklists.read_edits(folders.require(folder))
        blank = ItemEdit(timestamp=clock.timestamp())
        edit = edits.get(item_id, blank).model_copy(update={**values, "timestamp": blank.timestamp})
        edits[item_id] = edit
        if edit == blank:
            del edits[item_id]
        checklists.save_edits(folder, edits)
