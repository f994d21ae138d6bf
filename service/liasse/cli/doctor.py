"""`liasse doctor`: what is installed, what is missing and how to get it."""

import platform
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from liasse import __version__
from liasse.languages import DEFAULT_LANGUAGES, find_tesseract
from liasse.settings import Settings

# "missing" leaves Liasse working, less well; "broken" does not.
Finding = tuple[Literal["ok", "missing", "broken"], str]

_INSTALL_TESSERACT = (
    "brew install tesseract tesseract-lang"
    if sys.platform == "darwin"
    else "sudo apt-get install tesseract-ocr tesseract-ocr-fra tesseract-ocr-eng"
)


def run(settings: Settings, _: Namespace) -> int:
    findings: list[Finding] = [
        ("ok", f"Liasse {__version__} on Python {platform.python_version()}"),
        *_tesseract(),
        _embedded_engine(),
        _data_directory(settings.data_dir.absolute()),
    ]
    for verdict, detail in findings:
        print(f"{verdict:8} {detail}")
    return 1 if any(verdict == "broken" for verdict, _ in findings) else 0


def _tesseract() -> Iterator[Finding]:
    tesseract = find_tesseract()
    if tesseract is None:
        yield "missing", f"Tesseract, which reads clean scans faster. Run: {_INSTALL_TESSERACT}"
        return
    yield "ok", f"Tesseract {tesseract.version}, with {', '.join(sorted(tesseract.languages))}"
    for code in sorted(set(DEFAULT_LANGUAGES) - tesseract.languages):
        yield "missing", f"Tesseract's language {code}. Run: {_INSTALL_TESSERACT}"


def _embedded_engine() -> Finding:
    try:
        from liasse.reading import document

        list(document.warming_up())
    except Exception as error:
        return "broken", f"The embedded engine does not start ({error}). Install Liasse again."
    return "ok", "The embedded engine (PP-OCRv6)"


def _data_directory(root: Path) -> Finding:
    nearest = next(path for path in (root, *root.parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"liasse")
    except OSError as error:
        return "broken", f"Cannot write in {nearest}: {error.strerror}. Choose another --data-dir."
    return "ok", f"Data directory {root}, {shutil.disk_usage(nearest).free / 2**30:.1f} GiB free"
