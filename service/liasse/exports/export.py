"""Writing a folder in any of the export formats."""

from typing import IO

from liasse.documents.contents import FolderContents
from liasse.documents.selection import Selection
from liasse.exports.archive import write_zip
from liasse.exports.bundle import write_bundle
from liasse.exports.fec import write_fec
from liasse.exports.sheets import write_csv, write_xlsx
from liasse.exports.style import ExportFormat, Report, Style
from liasse.store.callers import Caller
from liasse.store.folders import name_of
from liasse.store.paths import Folder

_WRITERS = {"csv": write_csv, "xlsx": write_xlsx, "zip": write_zip}


def write_export(
    folder: Folder,
    caller: Caller,
    selection: Selection | None,
    export_format: ExportFormat,
    style: Style,
    file: IO[bytes],
) -> Report | None:
    contents = FolderContents.of(folder, caller, selection)
    if export_format == "fec":
        return write_fec(contents, style, file)
    if export_format == "pdf":
        write_bundle(name_of(folder), contents, style, file)
    else:
        _WRITERS[export_format](contents, style, file)
    return None
