"""`liasse export`: a folder as a spreadsheet, a bundle, an archive or journal entries."""

import shutil
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import IO

from liasse.cli.process import directory_for_one_run
from liasse.errors import LiasseError
from liasse.exports.export import write_export
from liasse.exports.style import MEDIA_TYPES, Style
from liasse.models.history import COMMAND_LINE
from liasse.settings import Settings
from liasse.store import history
from liasse.store.callers import OFFICE
from liasse.store.folders import require
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    folder = require(DataDir.existing(settings.data_dir).folder(arguments.folder))
    output, export_format = arguments.output, arguments.output.suffix.lower().lstrip(".")
    if export_format not in MEDIA_TYPES:
        raise LiasseError("bad-request.export-name")
    style = Style.chosen(arguments.lang, arguments.style)
    # It has no name until it is whole, so that neither a failure nor a kill leaves a part of it.
    with directory_for_one_run(), tempfile.TemporaryFile(dir=output.parent) as file:
        report = write_export(folder, OFFICE, None, export_format, style, file)
        _save(file, output)
    history.record(folder, COMMAND_LINE, "exported", format=export_format)
    if report:
        print(*report.notices, report.summary, sep="\n", file=sys.stderr)
    return 0


def _save(file: IO[bytes], output: Path) -> None:
    draft = output.with_name(f".{output.name}.part")  # A failure leaves the last export whole.
    try:
        with draft.open("wb") as copy:
            file.seek(0)
            shutil.copyfileobj(file, copy)
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)
