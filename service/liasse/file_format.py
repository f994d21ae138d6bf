"""The formats that Liasse reads, told by their content and never by their name."""

import codecs
import re
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import BinaryIO

from liasse.decoding import decode
from liasse.errors import LiasseError

_HEAD_BYTES = 8192
_TAIL_BYTES = 2**20


class Format(Enum):
    PDF = "pdf", "application/pdf"
    JPEG = "jpg", "image/jpeg"
    PNG = "png", "image/png"
    TIFF = "tiff", "image/tiff"
    HEIC = "heic", "image/heic"
    AVIF = "avif", "image/avif"
    WEBP = "webp", "image/webp"
    GIF = "gif", "image/gif"
    BMP = "bmp", "image/bmp"
    DOCX = "docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    ODT = "odt", "application/vnd.oasis.opendocument.text"
    HTML = "html", "text/html"
    EMAIL = "eml", "message/rfc822"
    TEXT = "txt", "text/plain"

    def __init__(self, extension: str, mime_type: str) -> None:
        self.extension = extension
        self.mime_type = mime_type


@dataclass(frozen=True)
class InputFile:
    """A file to read, and what it takes to open it."""

    path: Path
    format: Format
    password: str | None = field(default=None, repr=False)
    content_type: str | None = None
    """The Content-Type of a download."""


ZIP_SIGNATURE = b"PK\x03\x04"
_SIGNATURES = {
    Format.PDF: rb"%PDF-",
    Format.JPEG: rb"\xff\xd8\xff",
    Format.PNG: rb"\x89PNG\r\n\x1a\n",
    Format.TIFF: rb"II[*+]\0|MM\0[*+]",
    Format.AVIF: rb".{4}ftyp(avi[fs]|mif1.{4,16}avif)",
    Format.HEIC: rb".{4}ftyp(hei[cxms]|hev[cx]|mif1|msf1)",
    Format.WEBP: rb"RIFF.{4}WEBP",
    Format.GIF: rb"GIF8[79]a",
    Format.BMP: rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
}
_MAIL_HEADERS = frozenset(
    {"from", "to", "subject", "date", "received", "message-id", "mime-version", "return-path"}
)
_HTML = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--[^>]*-->\s*)*"
    r"<(!doctype html|html|head|body|meta|title|div|p|h[1-6]|table|script|style|span|a|br)[\s>/]",
    re.IGNORECASE,
)


def identify_file(path: Path) -> Format:
    with path.open("rb") as file:
        return identify(file)


def identify(file: BinaryIO) -> Format:
    head = file.read(_HEAD_BYTES)
    if not head:
        raise LiasseError("empty.file")
    for file_format, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return file_format
    if head.startswith(ZIP_SIGNATURE):
        found = _office_format(head, file)
    else:
        found = _textual_format(head)
        if found is not Format.EMAIL and _holds_pdf(head, found):
            return Format.PDF
    if found is None:
        raise LiasseError("unsupported.file")
    return found


def _holds_pdf(head: bytes, otherwise: Format | None) -> bool:
    """A PDF may start late, but a text may also speak of "%PDF-"."""
    before, mark, after = head.partition(b"%PDF-")
    at_start = not before.removeprefix(codecs.BOM_UTF8).strip()
    return bool(mark) and (at_start or otherwise is None or b" 0 obj" in after)


def _office_format(head: bytes, file: BinaryIO) -> Format | None:
    # An archive's names are at its end. Searching them costs less than parsing them.
    file.seek(max(0, file.seek(0, 2) - _TAIL_BYTES))
    names = head + file.read()
    is_another_format = re.search(rb"opendocument\.(?!text)", head[:200])
    if b"mimetype" in names and b"content.xml" in names and not is_another_format:
        return Format.ODT
    return Format.DOCX if re.search(rb"word/document\d?\.xml", names) else None


def _textual_format(head: bytes) -> Format | None:
    text = decode(head)
    if re.search(r"[\0-\x08\x0e-\x19\x1c-\x1f]|^(\{\\rtf|%!PS)", text):
        return None
    heading = re.split(r"\r?\n\r?\n", text, maxsplit=1)[0]
    names = {name.lower() for name in re.findall(r"^([\w-]+):", heading, re.MULTILINE)}
    starts_with_header = re.match(r"[\w-]+:|From ", heading)
    routed = names & {"received", "return-path", "mime-version", "message-id"}
    if starts_with_header and (routed or ("@" in heading and len(names & _MAIL_HEADERS) >= 3)):
        return Format.EMAIL
    return Format.HTML if _HTML.match(text) else Format.TEXT
