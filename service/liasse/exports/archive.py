"""A folder as a ZIP archive: the originals under their own names, their results and the sheet."""

import io
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from liasse.documents.contents import FolderContents
from liasse.documents.states import document_state
from liasse.errors import LiasseError
from liasse.exports.sheets import write_xlsx
from liasse.exports.style import Style
from liasse.file_names import unique_name
from liasse.store.documents import intact_original_of
from liasse.store.paths import Document
from liasse.store.records import DamagedFileError


def write_zip(contents: FolderContents, style: Style, file: IO[bytes]) -> None:
    taken: set[str] = set()
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for state in contents.exhibits:
            file_format = state.document.stored_format()
            name = unique_name(
                state.file_name, file_format.extension if file_format else "url", taken
            )
            _add_original(archive, state.document, f"{style.text('originals')}/{name}")
            entry = (document_state(state.document, whole=True) or state).entry
            archive.writestr(f"{style.text('results')}/{name}.json", entry.to_json())
        write_xlsx(contents, style, sheet := io.BytesIO())
        archive.writestr("documents.xlsx", sheet.getvalue())


def _add_original(archive: ZipFile, document: Document, name: str) -> None:
    """A damaged one stops the export: an archive is trusted to hold what was sent."""
    try:
        archive.write(intact_original_of(document)[0], name, ZIP_STORED)
    except DamagedFileError:
        raise
    except (LiasseError, FileNotFoundError):  # Not downloaded yet, or deleted since the listing.
        pass
