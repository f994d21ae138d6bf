"""Joining PDFs as they come. A PDF library would hold every source open until the end."""

import zlib
from array import array
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import IO, Any

import pikepdf
from pikepdf import Name

_CATALOG, _PAGES, _OUTLINE = 1, 2, 3
# Actions, and links into structures of the source that do not come along.
_LEFT_BEHIND = frozenset({"/AA", "/B", "/StructParents", "/StructParent"})


def _text(value: str) -> bytes:
    return b"<feff%s>" % value.encode("utf-16-be").hex().encode()


class Concatenation:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets = array("q", [0] * (_OUTLINE + 1))
        file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def _reserve(self) -> int:
        self._offsets.append(0)
        return len(self._offsets) - 1

    def _write(self, number: int, *pieces: bytes) -> None:
        self._offsets[number] = self._file.tell()
        self._file.writelines([b"%d 0 obj\n" % number, *pieces, b"\nendobj\n"])

    def add(self, pdf: pikepdf.Pdf, left_out: Collection[int] = ()) -> dict[int, int]:
        """Copy its pages and all that they use. Returns each one's object, by its page number."""
        kept = {number: page for number, page in enumerate(pdf.pages, 1) if number not in left_out}
        kept_objects = {page.obj.objgen for page in kept.values()}
        numbers: dict[tuple[int, int], int] = {}
        waiting: list[Any] = []

        def reference(value: Any) -> bytes:
            if not isinstance(value, pikepdf.Object) or not value.is_indirect:
                return direct(value)
            if replacement := _replacement(value, kept_objects):
                return replacement
            if value.objgen not in numbers:
                numbers[value.objgen] = self._reserve()
                waiting.append(value)
            return b"%d 0 R" % numbers[value.objgen]

        def direct(value: Any) -> bytes:
            if isinstance(value, pikepdf.Dictionary | dict):
                entries = ((k, v) for k, v in value.items() if k not in _LEFT_BEHIND)
                return b"<<%s>>" % b" ".join(_name(k) + b" " + reference(v) for k, v in entries)
            if isinstance(value, pikepdf.Array):
                return b"[%s]" % b" ".join(map(reference, value))
            return _scalar(value)

        pages = {number: int(reference(page.obj).split()[0]) for number, page in kept.items()}
        while waiting:
            value = waiting.pop()
            if isinstance(value, pikepdf.Stream):
                entries, content = _stream_parts(value)
                self._write(
                    numbers[value.objgen], direct(entries), b"stream\n", content, b"\nendstream"
                )
            else:
                self._write(numbers[value.objgen], direct(value))
        return pages

    def finish(self, pages: list[int], bookmarks: list[tuple[str, int]], title: str) -> None:
        items = [self._reserve() for _ in bookmarks]
        for index, (label, page) in enumerate(bookmarks):
            links = b"".join(
                b" /%s %d 0 R" % (name, items[other])
                for name, other in ((b"Prev", index - 1), (b"Next", index + 1))
                if 0 <= other < len(items)
            )
            entry = b"<</Title %s /Parent %d 0 R /Dest [%d 0 R /Fit]%s>>"
            self._write(items[index], entry % (_text(label), _OUTLINE, page, links))
        ends = b"/First %d 0 R /Last %d 0 R /Count %d" % (items[0], items[-1], len(items))
        self._write(_OUTLINE, b"<</Type /Outlines %s>>" % ends)
        kids = b" ".join(b"%d 0 R" % page for page in pages)
        self._write(_PAGES, b"<</Type /Pages /Count %d /Kids [%s]>>" % (len(pages), kids))
        parts = b"/Pages %d 0 R /Outlines %d 0 R" % (_PAGES, _OUTLINE)
        self._write(_CATALOG, b"<</Type /Catalog %s /PageMode /UseOutlines>>" % parts)
        self._write(info := self._reserve(), b"<</Title %s>>" % _text(title))
        self._file.writelines(self._cross_references(self._file.tell(), info))

    def _cross_references(self, start: int, info: int) -> Iterator[bytes]:
        yield b"xref\n0 %d\n" % len(self._offsets)
        for offset in self._offsets:  # Zero for the rest of a source that failed half-way.
            yield b"%010d 00000 n \n" % offset if offset else b"0000000000 65535 f \n"
        yield b"trailer\n<</Size %d /Root %d 0 R /Info %d 0 R>>\n" % (
            len(self._offsets),
            _CATALOG,
            info,
        )
        yield b"startxref\n%d\n%%%%EOF\n" % start


def _replacement(value: pikepdf.Object, kept_pages: Collection[tuple[int, int]]) -> bytes | None:
    """For what must not be copied: the source's own structure, and the pages left out."""
    kind = value.get("/Type") if isinstance(value, pikepdf.Dictionary) else None
    if kind in (Name.Pages, Name.Catalog):
        return b"%d 0 R" % (_PAGES if kind == Name.Pages else _CATALOG)
    return b"null" if kind == Name.Page and value.objgen not in kept_pages else None


def _name(key: str) -> bytes:
    spelled = key[1:].encode("utf-8", "surrogateescape")
    return b"/" + b"".join(
        b"%c" % c if c < 128 and chr(c).isalnum() else b"#%02x" % c for c in spelled
    )


def _scalar(value: Any) -> bytes:
    if isinstance(value, pikepdf.Object):
        return bytes(value.unparse(resolved=True))
    if isinstance(value, Decimal):
        return f"{value:f}".encode()
    return b"null" if value is None else str(value).lower().encode()


def _stream_parts(stream: pikepdf.Object) -> tuple[dict[str, Any], bytes]:
    entries: dict[str, Any] = dict(stream.stream_dict.items())
    content = stream.read_raw_bytes()
    if "/Filter" not in entries:
        entries["/Filter"], content = Name.FlateDecode, zlib.compress(content)
    return entries | {"/Length": len(content)}, content
