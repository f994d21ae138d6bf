"""Streaming an upload to disk. Starlette's own parser would spool it first, with no limit."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from liasse.decoding import decode
from liasse.errors import LiasseError
from liasse.store.incoming import IncomingFile, too_large

_BATCH_BYTES = 2**20
_ROOM_FOR_FIELDS = 2**16


class UploadParser:
    """Writes the `document` part to `incoming`, and keeps the other parts as text."""

    def __init__(self, incoming: IncomingFile, check_field: Callable[[str, str], None]) -> None:
        self.fields: dict[str, str] = {}
        self.file_name = ""
        self._incoming = incoming
        self._check_field = check_field
        self._names: set[str] = set()
        self._part = ""
        self._header_name = self._header_value = self._disposition = self._value = b""
        self._field_bytes = 0
        self._closed = False

    async def receive(self, request: Request, limit: int) -> None:
        media_type, options = parse_options_header(request.headers.get("content-type", ""))
        if media_type.lower() != b"multipart/form-data" or not options.get(b"boundary"):
            raise LiasseError("bad-request.upload")
        if int(request.headers.get("content-length", 0)) > limit + _ROOM_FOR_FIELDS:
            raise too_large(limit)
        try:
            parser = self._parser(options[b"boundary"])
            batch = bytearray()
            async for chunk in request.stream():
                batch += chunk
                if len(batch) >= _BATCH_BYTES or not chunk:
                    await run_in_threadpool(parser.write, bytes(batch))
                    batch.clear()
        except FormParserError:
            raise LiasseError("bad-request.upload-garbled") from None
        if not self._closed:
            raise LiasseError("bad-request.upload-cut-off")
        for name in sorted({"document", "folderHash"} - self._names):
            raise LiasseError("bad-request.missing-part", name=name)

    def _parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_header_field": self._on_header_name,
                "on_header_value": self._on_header_value,
                "on_header_end": self._on_header_end,
                "on_headers_finished": self._on_headers_finished,
                "on_part_data": self._on_data,
                "on_part_end": self._on_part_end,
                "on_end": self._on_end,
            },
        )

    def _counted(self, piece: bytes) -> bytes:
        self._field_bytes += len(piece)
        if self._field_bytes > _ROOM_FOR_FIELDS:
            raise LiasseError("bad-request.long-parts")
        return piece

    def _on_header_name(self, data: bytes, start: int, end: int) -> None:
        self._header_name += self._counted(data[start:end])

    def _on_header_value(self, data: bytes, start: int, end: int) -> None:
        self._header_value += self._counted(data[start:end])

    def _on_header_end(self) -> None:
        if self._header_name.lower() == b"content-disposition":
            self._disposition = self._header_value
        self._header_name = self._header_value = b""

    def _on_headers_finished(self) -> None:
        _, options = parse_options_header(self._disposition)
        self._part = options.get(b"name", b"").decode(errors="replace")
        if self._part in self._names:
            raise LiasseError("bad-request.repeated-part", name=self._part[:40])
        self._names.add(self._part)
        if self._part == "document":
            self.file_name = _file_name(self._disposition, options.get(b"filename", b""))

    def _on_data(self, data: bytes, start: int, end: int) -> None:
        if self._part == "document":
            self._incoming.write(data[start:end])
        else:
            self._value += self._counted(data[start:end])

    def _on_part_end(self) -> None:
        if self._part != "document":
            self.fields[self._part] = decode(self._value)
            self._check_field(self._part, self.fields[self._part])
        self._disposition = self._value = b""

    def _on_end(self) -> None:
        self._closed = True


def _file_name(disposition: bytes, plain: bytes) -> str:
    if extended := re.search(rb"; *filename\*=utf-8''([^;\s]+)", disposition, re.IGNORECASE):
        return unquote(extended[1])  # As .NET sends names outside ASCII.
    return decode(plain).replace("%22", '"')  # As browsers and curl send a quotation mark.
