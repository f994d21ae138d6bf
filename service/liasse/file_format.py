"""The formats that Liasse reads, told by their content and never by their name."""

import codecs
import re
import struct
from dataclasses import dataclass, field
from enum import Enum
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from olefile import OleFileIO

from liasse.decoding import decode
from liasse.errors import LiasseError

_HEAD_BYTES = 8192
_TAIL_BYTES = 2**20


class Format(Enum):
    PDF = "pdf", "application/pdf"
    JPEG = "jpg", "image/jpeg"
    JPEG2000 = "jp2", "image/jp2"
    PNG = "png", "image/png"
    TIFF = "tiff", "image/tiff"
    HEIC = "heic", "image/heic"
    AVIF = "avif", "image/avif"
    WEBP = "webp", "image/webp"
    GIF = "gif", "image/gif"
    BMP = "bmp", "image/bmp"
    DOCX = "docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    ODT = "odt", "application/vnd.oasis.opendocument.text"
    XLSX = "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    XLS = "xls", "application/vnd.ms-excel"
    ODS = "ods", "application/vnd.oasis.opendocument.spreadsheet"
    ZIP = "zip", "application/zip"
    E_INVOICE = "xml", "application/xml"
    HTML = "html", "text/html"
    EMAIL = "eml", "message/rfc822"
    OUTLOOK = "msg", "application/vnd.ms-outlook"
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


_ZIP_SIGNATURES = b"PK\x03\x04", b"PK\x05\x06"
_COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_SIGNATURES = {
    Format.PDF: rb"%PDF-",
    Format.JPEG: rb"\xff\xd8\xff",
    Format.JPEG2000: rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    Format.PNG: rb"\x89PNG\r\n\x1a\n",
    Format.TIFF: rb"II[*+]\0|MM\0[*+]",
    Format.AVIF: rb".{4}ftyp(avi[fs]|mif1.{4,16}avif)",
    Format.HEIC: rb".{4}ftyp(hei[cxms]|hev[cx]|mif1|msf1)",
    Format.WEBP: rb"RIFF.{4}WEBP",
    Format.GIF: rb"GIF8[79]a",
    Format.BMP: rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
}
# By the name of the message that gives the cure.
_REFUSED = {
    "word": rb"\{\\rtf",
    "archive": rb"7z\xbc\xaf|Rar!\x1a|\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ|.{257}ustar[\0 ]",
    "image": rb"\xff\x0a|\0\0\0\x0cJXL |8BPS\0|AT&TFORM|II\xbc\x01",
    "mailbox": rb"!BDN",
}
_MAIL_HEADERS = frozenset(
    {"from", "to", "subject", "date", "received", "message-id", "mime-version", "return-path"}
)
_HTML = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--[^>]*-->\s*)*"
    r"<(!doctype html|html|head|body|meta|title|div|p|h[1-6]|table|script|style|span|a|br)[\s>/]",
    re.IGNORECASE,
)
_E_INVOICE = re.compile(
    r"<([\w.-]+:)?(CrossIndustry(Invoice|Document)[\s>]|(Invoice|CreditNote)\s[^>]*:ubl:)"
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
    if head.startswith(_ZIP_SIGNATURES):
        return _zipped_format(head, file)
    if head.startswith(_COMPOUND_FILE_SIGNATURE):
        return _compound_format(file)
    for kind, signature in _REFUSED.items():
        if re.match(signature, head, re.DOTALL):
            raise LiasseError(f"unsupported.{kind}")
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


def _zipped_format(head: bytes, file: BinaryIO) -> Format:
    # Searching the end of an archive's directory has a bounded cost, which parsing it has not.
    file.seek(max(0, file.seek(0, 2) - _TAIL_BYTES))
    before, _, end_record = file.read().rpartition(_ZIP_SIGNATURES[1])
    directory = before[-int.from_bytes(end_record[8:12], "little") :]

    def has(name: bytes) -> bool:
        return bool(re.search(rb"PK\x01\x02.{42}" + name, directory, re.DOTALL))

    if has(rb"word/document\d?\.xml"):
        return Format.DOCX
    if has(rb"xl/workbook\.xml"):
        return Format.XLSX
    if has(rb"mimetype") and has(rb"content\.xml"):
        if b"opendocument.spreadsheet" in head[:200]:
            return Format.ODS
        if not re.search(rb"opendocument\.(?!text)", head[:200]):
            return Format.ODT
        raise LiasseError("unsupported.document")
    if has(rb"xl/workbook\.bin"):
        raise LiasseError("unsupported.spreadsheet")
    if has(rb"(\[Content_Types\]\.xml|Index/Document\.iwa|META-INF/container\.xml)"):
        raise LiasseError("unsupported.document")
    return Format.ZIP


def _compound_format(file: BinaryIO) -> Format:
    """The container of Outlook's messages and of Office's older files."""
    file.seek(0)
    try:
        names = {entry.name for entry in OleFileIO(file).root.kids}
    except (OSError, ValueError, IndexError, OverflowError, RecursionError, struct.error):
        names = set()
    if any(name.startswith("__substg1.0_") for name in names):
        return Format.OUTLOOK
    if names & {"Workbook", "Book"}:
        return Format.XLS
    if "EncryptedPackage" in names:
        raise LiasseError("encrypted.text")
    raise LiasseError("unsupported.word" if "WordDocument" in names else "unsupported.office")


def _textual_format(head: bytes) -> Format | None:
    text = decode(head).lstrip("\ufeff\r\n")
    if re.search(r"[\0-\x08\x0e-\x19\x1c-\x1f]|^%!PS", text):
        return None
    heading = "\n".join(takewhile(str.strip, text.splitlines()))
    names = {name.lower() for name in re.findall(r"^([\w-]+):", heading, re.MULTILINE)}
    starts_with_header = re.match(r"[\w-]+:|From ", heading)
    routed = names & {"received", "return-path", "mime-version", "message-id"}
    if starts_with_header and (routed or ("@" in heading and len(names & _MAIL_HEADERS) >= 3)):
        return Format.EMAIL
    if _HTML.match(text):
        return Format.HTML
    return Format.E_INVOICE if re.match(r"\s*<", text) and _E_INVOICE.search(text) else Format.TEXT
