"""A folder as a ZIP archive: the originals under their own names, their results and the sheet."""

import tempfile
from contextlib import suppress
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic_core import to_json

from liasse.exports.rows import name_in
from liasse.exports.sheets import write_xlsx
from liasse.exports.style import Style
from liasse.file_names import unique_name
from liasse.store.states import State, current_state


def write_zip(states: list[State], style: Style, file: IO[bytes]) -> None:
    taken: set[str] = set()
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for state in states:
            kind = state.document.stored_format()
            name = unique_name(name_in(state), kind.extension if kind else "url", taken)
            with suppress(FileNotFoundError):  # Deleted since the listing.
                if kind:
                    original = state.document.original(kind)
                    archive.write(original, f"{style.say('originals')}/{name}", ZIP_STORED)
            entry = (current_state(state.document, whole=True) or state).entry
            archive.writestr(f"{style.say('results')}/{name}.json", to_json(entry))
        with tempfile.NamedTemporaryFile() as sheet:
            write_xlsx(states, style, sheet)
            sheet.flush()
            archive.write(sheet.name, "documents.xlsx")
