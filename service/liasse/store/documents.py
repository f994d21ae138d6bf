"""A document's original, and what it takes to open it."""

from pathlib import Path

from liasse.errors import LiasseError
from liasse.file_format import Format, InputFile
from liasse.models.job import Origin
from liasse.store.files import read_if_present, write_atomically
from liasse.store.jobs import read_job
from liasse.store.paths import Document


def original_of(document: Document) -> tuple[Path, Format]:
    if file_format := document.stored_format():
        return document.original(file_format), file_format
    raise LiasseError("not-found.original")


def input_file_of(document: Document, *, for_new_reading: bool = False) -> InputFile:
    path, file_format = original_of(document)
    job = read_job(document.job)
    content_type = job.arguments(Origin).content_type if job else None
    password = read_password(document, for_new_reading=for_new_reading)
    return InputFile(path, file_format, password, content_type)


def read_password(document: Document, *, for_new_reading: bool = False) -> str | None:
    staged = read_if_present(document.staged_password) if for_new_reading else None
    content = staged or read_if_present(document.password)
    return content.decode(errors="replace") if content else None


def save_password(document: Document, password: str) -> None:
    """A wrong one must not lock a document that has been read."""
    is_read = document.job.result.exists()
    write_atomically(document.staged_password if is_read else document.password, password.encode())
