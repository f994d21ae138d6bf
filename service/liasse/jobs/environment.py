"""What a worker needs of its machine, checked without loading anything."""

import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from liasse.errors import is_disk_full
from liasse.ocr_languages import DEFAULT_LANGUAGES, find_tesseract
from liasse.settings import Settings
from liasse.store.paths import DataDir

# "missing" leaves Liasse working, less well; "broken" does not.
Diagnosis = tuple[Literal["ok", "missing", "broken"], str]

_INSTALL_TESSERACT = (
    "brew install tesseract tesseract-lang"
    if sys.platform == "darwin"
    else "sudo apt-get install tesseract-ocr tesseract-ocr-fra tesseract-ocr-eng"
)


def diagnose(settings: Settings) -> Iterator[Diagnosis]:
    yield from _tesseract(is_required=settings.engine == "tesseract")
    yield _data_directory(DataDir(settings.data_dir))
    if not _has_full_text_search():
        yield "missing", "Search needs a Python whose SQLite has FTS5. This one has not."
    if not (find_spec("rapidocr") and find_spec("openvino")):
        yield "broken", "The embedded engine is not installed. Install Liasse again."
    if settings.broker and not (find_spec("celery") and find_spec("redis")):
        yield "broken", "--broker needs Celery. Run: pip install 'liasse[celery]'"
    if (name := settings.spacy_model) and not (
        find_spec("spacy") and (Path(name).exists() or (name.isidentifier() and find_spec(name)))
    ):
        yield "broken", f"--spacy-model needs liasse[spacy] and the pipeline {name}. Install both."
    if settings.webhook_url and not settings.webhook_secret:
        yield "broken", "--webhook-url needs LIASSE_WEBHOOK_SECRET, to sign its calls. Set it."


def _tesseract(*, is_required: bool) -> Iterator[Diagnosis]:
    tesseract = find_tesseract()
    lack: Literal["broken", "missing"] = "broken" if is_required else "missing"
    if tesseract is None:
        yield (
            lack,
            f"Tesseract is not installed; it corrects doubtful words. Run: {_INSTALL_TESSERACT}",
        )
        return
    yield "ok", f"Tesseract {tesseract.version}, with {', '.join(sorted(tesseract.languages))}"
    if tesseract.data_directory is None:
        yield "missing", "Tesseract is older than 5, so it runs as a program, which is slower."
    for code in sorted(set(DEFAULT_LANGUAGES) - tesseract.languages):
        yield lack, f"Tesseract's language {code} is not installed. Run: {_INSTALL_TESSERACT}"


def _has_full_text_search() -> bool:
    with closing(sqlite3.connect(":memory:")) as database:
        return ("ENABLE_FTS5",) in database.execute("PRAGMA compile_options").fetchall()


def _data_directory(data: DataDir) -> Diagnosis:
    for directory in (data.uploads, data.cache, data.folder_locks):
        nearest = next(path for path in (directory, *directory.parents) if path.exists())
        try:
            with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
                probe.write(b"liasse")
        except OSError as error:
            if is_disk_full(error):
                return "missing", f"There is no room in {nearest}. Jobs wait until some is freed."
            return (
                "broken",
                f"Cannot write in {nearest}: {error.strerror}. Choose another --data-dir.",
            )
    return (
        "ok",
        f"Data directory {data.root}, {shutil.disk_usage(nearest).free / 2**30:.1f} GiB free",
    )
