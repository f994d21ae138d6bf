"""A message saved by Outlook as .msg: a compound file with a stream for each property."""

import io
import struct
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from typing import Any

from olefile import OleFileIO

from liasse.decoding import decode
from liasse.errors import LiasseError
from liasse.reading.formats.archive import UnpackLimits
from liasse.reading.formats.html import text as html
from liasse.reading.formats.mail import mime
from liasse.reading.formats.text_content import Attachment, TextContent, skipped

# The ids of properties, from [MS-OXPROPS].
_CLASS, _SUBJECT, _TO, _CC = "001A", "0037", "0E04", "0E03"
_SENDER_NAME, _SENDER_ADDRESS, _SENDER_SMTP_ADDRESS = "0C1A", "0C1F", "5D01"
_BODY, _RICH_TEXT_BODY, _HTML_BODY = "1000", "1009", "1013"
_FILE_CONTENT, _SHORT_FILE_NAME, _FILE_NAME, _CONTENT_ID = "3701", "3704", "3707", "3712"
_SENT, _RECEIVED, _CODE_PAGE = 0x0039, 0x0E06, 0x3FDE
_FIXED_PROPERTY = struct.Struct("<2xH4xQ")
_HEADER_BYTES, _FORWARDED_HEADER_BYTES = 32, 24
_WINDOWS_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
_CHARSETS = {65001: "utf-8", 28591: "iso-8859-1", 28592: "iso-8859-2", 28605: "iso-8859-15"}


def read(content: bytes, limits: UnpackLimits) -> TextContent:
    try:
        file = OleFileIO(io.BytesIO(content))
        return _message(_Storage(file, file.root, [], limits))
    except (OSError, ValueError, LookupError, OverflowError, RecursionError) as error:
        raise LiasseError("corrupt.mail") from error


class _Storage:
    def __init__(self, file: OleFileIO, entry: Any, path: list[str], limits: UnpackLimits) -> None:
        self._file, self._path, self._limits = file, path, limits
        self._entries = {each.name: each for each in entry.kids}

    def children(self, prefix: str) -> list["_Storage"]:
        return [
            _Storage(self._file, entry, [*self._path, name], self._limits)
            for name, entry in sorted(self._entries.items())
            if name.startswith(prefix)
        ]

    def _stream(self, name: str) -> bytes:
        if name not in self._entries:
            return b""
        self._limits.take_bytes(self._entries[name].size)
        return bytes(self._file.openstream([*self._path, name]).read())

    def binary(self, key: str) -> bytes:
        return self._stream(f"__substg1.0_{key}0102")

    def text(self, key: str) -> str:
        wide = self._stream(f"__substg1.0_{key}001F").decode("utf-16-le", "replace")
        return wide.rstrip("\0") or decode(self._stream(f"__substg1.0_{key}001E").rstrip(b"\0"))

    def numbers(self) -> dict[int, int]:
        header = _FORWARDED_HEADER_BYTES if self._path else _HEADER_BYTES
        table = self._stream("__properties_version1.0")[header:]
        return dict(_FIXED_PROPERTY.iter_unpack(table[: len(table) // 16 * 16]))


def _message(storage: _Storage) -> TextContent:
    found = TextContent()
    texts = [_heading(storage), _body(storage, found)]
    for each in storage.children("__attach_version1.0_"):
        name = each.text(_FILE_NAME) or each.text(_SHORT_FILE_NAME)
        file = Attachment(name, each.binary(_FILE_CONTENT), inline=bool(each.text(_CONTENT_ID)))
        if forwarded := each.children(f"__substg1.0_{_FILE_CONTENT}000D"):
            texts.append("\f" + found.include(_message(forwarded[0])))
        elif "SMIME" in storage.text(_CLASS).upper():
            texts += mime.signed_texts(file, found)
        else:
            found.attachments.append(file)
    found.text = "\n\n".join(texts)
    return found


def _heading(storage: _Storage) -> str:
    address = storage.text(_SENDER_SMTP_ADDRESS) or storage.text(_SENDER_ADDRESS)
    sender = storage.text(_SENDER_NAME) + (f" <{address}>" if "@" in address else "")
    numbers, sent = storage.numbers(), ""
    if 0 < (ticks := numbers.get(_SENT) or numbers.get(_RECEIVED, 0)) < 2**61:
        sent = format_datetime(_WINDOWS_EPOCH + timedelta(microseconds=ticks // 10))
    values = sender, storage.text(_TO), storage.text(_CC), sent, storage.text(_SUBJECT)
    lines = zip(mime.HEADERS, values, strict=True)
    return "\n".join(f"{name}: {' '.join(value.split())}" for name, value in lines if value)


def _body(storage: _Storage, found: TextContent) -> str:
    page = storage.numbers().get(_CODE_PAGE, 0) & 0xFFFFFFFF
    content_type = f"text/html; charset={_CHARSETS.get(page, f'cp{page}')}"
    markup = html.decode(storage.binary(_HTML_BODY), content_type) or storage.text(_HTML_BODY)
    text = found.include(html.read(markup)).strip() or storage.text(_BODY)
    if not text.strip() and not markup and storage.binary(_RICH_TEXT_BODY):
        found.warnings.append(skipped("RTF", LiasseError("unsupported.rich-text-mail")))
    return text
