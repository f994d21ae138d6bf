"""A folder as a ZIP archive: the originals under their own names, their results and the sheet."""

import re
import tempfile
from contextlib import suppress
from itertools import count
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic_core import to_json

from liasse.exports.rows import name_in
from liasse.exports.sheets import write_xlsx
from liasse.exports.style import Style
from liasse.store.states import State, current_state

_LONGEST_STEM_BYTES = 180
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def _free_name(wanted: str, extension: str, taken: set[str]) -> str:
    """One that any system can unpack, and that differs from the others even without case."""
    name = re.sub(r'[<>:"/\\|?*\0-\x1f]', "_", wanted).strip(". ") or "document"
    stem, dot, suffix = name.rpartition(".")
    if not (dot and suffix.isalnum() and len(suffix) <= 5):
        stem, suffix = name, extension
    stem = stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    stem = f"_{stem}" if _DEVICES.match(stem) else stem
    candidates = (f"{stem} ({n}).{suffix}" if n > 1 else f"{stem}.{suffix}" for n in count(1))
    name = next(each for each in candidates if each.casefold() not in taken)
    taken.add(name.casefold())
    return name


def write_zip(states: list[State], style: Style, file: IO[bytes]) -> None:
    taken: set[str] = set()
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for state in states:
            kind = state.document.stored_format()
            name = _free_name(name_in(state), kind.extension if kind else "url", taken)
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
