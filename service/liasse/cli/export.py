"""`liasse export`: a folder as a spreadsheet, a bundle, an archive or journal entries."""

import sys
from argparse import Namespace

from liasse.errors import LiasseError
from liasse.exports.export import write_export
from liasse.exports.style import MEDIA_TYPES, Style
from liasse.settings import Settings
from liasse.store.folders import require
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    folder = require(DataDir.existing(settings.data_dir).folder(arguments.folder))
    output, export_format = arguments.output, arguments.output.suffix.lower().lstrip(".")
    if export_format not in MEDIA_TYPES:
        raise LiasseError("bad-request.export-name")
    style = Style.chosen(arguments.lang, arguments.style)
    draft = output.with_name(f".{output.name}.part")  # A failure leaves the last export whole.
    try:
        draft.touch()
        report = write_export(folder, None, export_format, style, draft)
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)
    if report:
        print(*report.notices, report.summary, sep="\n", file=sys.stderr)
    return 0
