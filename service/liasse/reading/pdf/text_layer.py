"""The words that a PDF page already holds, and whether to believe them."""

import cmath
import ctypes
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from liasse.common_words import has_common_words
from liasse.reading.runs import Run, Sides, Span

# PDFium puts one of the first two for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_SPELLED_OUT = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "\xad": "-"}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
_MEANINGLESS = re.compile(r"[\0-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


@dataclass
class Layer:
    sound: list[Run] = field(default_factory=list)
    hidden: list[Run] = field(default_factory=list)
    """Invisible, as earlier OCR leaves it."""
    junk: list[Run] = field(default_factory=list)
    drawings: dict[int, dict[int, Any]] = field(default_factory=dict)
    """For the id of each sound run, the objects that draw it, by address."""

    def suspect_fonts(self) -> dict[bytes, list[Run]]:
        """The fonts whose characters make no known words, each with its runs."""
        fonts: dict[bytes, list[Run]] = {}
        name = ctypes.create_string_buffer(256)
        for run in self.sound:
            font = raw.FPDFTextObj_GetFont(next(iter(self.drawings[id(run)].values())))
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            fonts.setdefault(name.value, []).append(run)
        if not has_common_words(" ".join(run.text for run in self.sound)):
            return fonts
        return {font: runs for font, runs in fonts.items() if _looks_scrambled(runs)}

    def reject(self, runs: list[Run]) -> None:
        rejected = set(map(id, runs))
        self.sound = [run for run in self.sound if id(run) not in rejected]
        self.junk += runs

    def hide_sound_words(self) -> None:
        """So that a rendering shows only what is left to read. The file is not changed."""
        for run in self.sound:
            for drawing in self.drawings[id(run)].values():
                raw.FPDFPageObj_SetIsActive(drawing, False)


@dataclass(slots=True)
class _Word:
    span: Span
    drawn_by: Any
    angle: float
    is_junk: bool


class Frame:
    """From a page's own coordinates to points from the top left of the page as it is shown."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.size: tuple[float, float] = page.get_size()
        self.turn: complex = 1j ** (page.get_rotation() // 90)
        left, bottom, right, top = page.get_bbox()
        corners = complex(left, -top) * self.turn, complex(right, -bottom) * self.turn
        self._origin = complex(min(c.real for c in corners), min(c.imag for c in corners))

    def sides(self, left: float, bottom: float, right: float, top: float) -> Sides:
        a = complex(left, -top) * self.turn - self._origin
        b = complex(right, -bottom) * self.turn - self._origin
        return min(a.real, b.real), min(a.imag, b.imag), max(a.real, b.real), max(a.imag, b.imag)

    def shows(self, sides: Sides) -> bool:
        return sides[2] > 0 and sides[3] > 0 and sides[0] < self.size[0] and sides[1] < self.size[1]


def _looks_scrambled(runs: list[Run]) -> bool:
    text = "".join(run.text for run in runs[:20]).lower()
    letters = sum(map(str.isalpha, text))
    vowels, signs = (sum(map(text.count, each)) for each in ("aeiouyé", '!"#$&*;<=>?[\\]^`{|}~'))
    return (letters >= 20 and vowels < 0.2 * letters) or signs > 3 + 0.15 * len(text)


def _address(handle: Any) -> int:
    return ctypes.addressof(handle.contents)


def read(page: pdfium.PdfPage, frame: Frame) -> Layer:
    layer, text_page = Layer(), page.get_textpage()
    runs = list(_runs(_words(text_page.raw, frame)))
    text_page.close()
    for run, words in runs:
        if (
            raw.FPDFTextObj_GetTextRenderMode(words[0].drawn_by)
            == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        ):
            layer.hidden.append(run)
        elif any(word.is_junk for word in words):
            layer.junk.append(run)
        else:
            layer.sound.append(run)
            layer.drawings[id(run)] = {_address(word.drawn_by): word.drawn_by for word in words}
    return layer


def _characters(text_page: Any) -> str:
    count = max(0, raw.FPDFText_CountChars(text_page))
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = raw.FPDFText_GetText(text_page, 0, count, buffer)
    text = bytes(buffer)[: 2 * max(0, written - 1)].decode("utf-16-le", "replace")
    if len(text) == count:
        return text
    # The quick way left some out, so its indexes are off.
    return "".join(chr(min(0x10FFFF, raw.FPDFText_GetUnicode(text_page, i))) for i in range(count))


def _words(text_page: Any, frame: Frame) -> Iterator[_Word]:
    one, other, page_angle = raw.FS_RECTF(), raw.FS_RECTF(), cmath.phase(frame.turn)
    for match in _WORD.finditer(_characters(text_page)):
        first, text = match.start(), match[0].translate(_SPELLED_OUT)
        raw.FPDFText_GetLooseCharBox(text_page, first, one)
        raw.FPDFText_GetLooseCharBox(text_page, match.end() - 1, other)
        sides = frame.sides(
            min(one.left, other.left),
            min(one.bottom, other.bottom),
            max(one.right, other.right),
            max(one.top, other.top),
        )
        drawn_by = raw.FPDFText_GetTextObject(text_page, first)
        unmapped = raw.FPDFText_HasUnicodeMapError(text_page, first) == 1
        if not text.isascii():
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        legible = _MEANINGLESS.sub("", text)
        is_junk = unmapped or legible != text
        # A lone sign with no meaning is a bullet or a pictogram.
        if drawn_by and frame.shows(sides) and (len(text) > 1 or not is_junk):
            span = Span(unicodedata.normalize("NFC", legible), sides, 1.0, "text-layer")
            angle = raw.FPDFText_GetCharAngle(text_page, first) + page_angle
            yield _Word(span, drawn_by, angle, is_junk)


def _runs(words: Iterator[_Word]) -> Iterator[tuple[Run, list[_Word]]]:
    run, members = None, list[_Word]()
    for word in words:
        along = cmath.rect(1, word.angle)
        left, top, right, bottom = word.span.sides
        length, height = right - left, bottom - top
        if abs(along.imag) > abs(along.real):
            length, height = height, length
        centre = complex(left + right, top + bottom) / 2
        start, end = centre - along * length / 2, centre + along * length / 2
        gap = (start - run.end) / along if run else 0j
        follows = run and abs(gap.imag) < 0.5 * height and abs(word.angle - members[0].angle) < 0.1
        if not (run and follows and -height < gap.real < 0.75 * height):
            if run:
                yield run, members
            run, members = Run([], start, end, height), []
        run.spans.append(word.span)
        run.end = end
        members.append(word)
    if run:
        yield run, members
