"""The words that a PDF page already holds, and whether to believe them."""

import cmath
import ctypes
import re
import struct
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from liasse.language_detection import has_common_words
from liasse.reading.runs import Run, Sides, Span

# PDFium puts one of the first two for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_SPELLED_OUT = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "\xad": "-"}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
_MEANINGLESS = re.compile(r"[\0-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_UNUSUAL = re.compile(r"[^\t\n\r -~\xa0-\xac\xae-\ud7ff]")
_RECTANGLES = struct.Struct("8f")


@dataclass
class Layer:
    text_page: Any
    trusted: list[Run] = field(default_factory=list)
    hidden: list[Run] = field(default_factory=list)
    """Invisible, as earlier OCR leaves it."""
    garbled: list[Run] = field(default_factory=list)
    firsts: dict[int, list[int]] = field(default_factory=dict)
    """For the id of each run, the index of each word's first character."""

    def _drawings(self, run: Run) -> Iterator[Any]:
        found = (raw.FPDFText_GetTextObject(self.text_page, each) for each in self.firsts[id(run)])
        return filter(None, found)

    def suspect_fonts(self) -> dict[bytes, list[Run]]:
        """The fonts whose characters make no known words, each with its runs."""
        fonts: dict[bytes, list[Run]] = {}
        name = ctypes.create_string_buffer(256)
        for run in self.trusted:
            font = raw.FPDFTextObj_GetFont(next(self._drawings(run)))
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            fonts.setdefault(name.value, []).append(run)
        if not has_common_words(" ".join(run.text for run in self.trusted)):
            return fonts
        return {font: runs for font, runs in fonts.items() if _looks_scrambled(runs)}

    def reject(self, runs: list[Run]) -> None:
        rejected = set(map(id, runs))
        self.trusted = [run for run in self.trusted if id(run) not in rejected]
        self.garbled += runs

    def hide_trusted_words(self) -> None:
        """So that a rendering shows only what is left to read. The file is not changed."""
        for run in self.trusted:
            for drawing in self._drawings(run):
                raw.FPDFPageObj_SetIsActive(drawing, False)


class Frame:
    """From a page's own coordinates to points from the top left of the page as it is shown."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.size: tuple[float, float] = page.get_size()
        self.turn: complex = 1j ** (page.get_rotation() // 90)
        left, bottom, right, top = page.get_bbox()
        corners = complex(left, -top) * self.turn, complex(right, -bottom) * self.turn
        self._origin = complex(min(c.real for c in corners), min(c.imag for c in corners))

    def sides(self, left: float, bottom: float, right: float, top: float) -> Sides:
        if self.turn == 1:
            x, y = self._origin.real, self._origin.imag
            return left - x, -top - y, right - x, -bottom - y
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


def read(page: pdfium.PdfPage, frame: Frame) -> Layer:
    """It holds for as long as the page is open."""
    layer = Layer(text_page := page.get_textpage())
    for run, firsts, is_garbled in _runs(text_page.raw, frame):
        if not (drawing := raw.FPDFText_GetTextObject(text_page, firsts[0])):
            continue
        layer.firsts[id(run)] = firsts
        if raw.FPDFTextObj_GetTextRenderMode(drawing) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            layer.hidden.append(run)
        else:
            (layer.garbled if is_garbled else layer.trusted).append(run)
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


def _words(text_page: Any, frame: Frame) -> Iterator[tuple[Span, int, bool]]:
    """Each with the index of its first character, and whether it is junk."""
    rectangles = (raw.FS_RECTF * 2)()
    one, other = (ctypes.byref(each) for each in rectangles)
    characters = _characters(text_page)
    is_plain = not _UNUSUAL.search(characters) and unicodedata.is_normalized("NFC", characters)
    for match in _WORD.finditer(characters):
        (first, end), text = match.span(), match[0]
        raw.FPDFText_GetLooseCharBox(text_page, first, one)
        raw.FPDFText_GetLooseCharBox(text_page, end - 1, other)
        left, top, right, bottom, left2, top2, right2, bottom2 = _RECTANGLES.unpack(rectangles)
        if left2 < left or right2 < right or top2 != top or bottom2 != bottom:
            left, right2 = min(left, left2), max(right, right2)
            top, bottom = max(top, top2), min(bottom, bottom2)
        sides = frame.sides(left, bottom, right2, top)
        is_garbled = raw.FPDFText_HasUnicodeMapError(text_page, first) == 1
        legible = text
        if not is_plain:
            text = text.translate(_SPELLED_OUT)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            is_garbled = is_garbled or bool(_MEANINGLESS.search(text))
            legible = unicodedata.normalize("NFC", _MEANINGLESS.sub("", text))
        # A lone sign with no meaning is a bullet or a pictogram.
        if frame.shows(sides) and (not is_garbled or len(text) > 1):
            yield Span(legible, sides, 1.0, "text-layer"), first, is_garbled


def _runs(text_page: Any, frame: Frame) -> Iterator[tuple[Run, list[int], bool]]:
    run, firsts, has_garbled = None, list[int](), False
    page_angle, run_angle = cmath.phase(frame.turn), 0.0
    for span, first, is_garbled in _words(text_page, frame):
        left, top, right, bottom = span.sides
        length, height = right - left, bottom - top
        # Most words go straight on from the last, which spares asking for their angle.
        if run and not run_angle and height == run.height and (top + bottom) / 2 == run.end.imag:
            angle, start, end = 0.0, complex(left, run.end.imag), complex(right, run.end.imag)
            gap = start - run.end
        else:
            angle = raw.FPDFText_GetCharAngle(text_page, first) + page_angle
            along = cmath.rect(1, angle)
            if abs(along.imag) > abs(along.real):
                length, height = height, length
            centre = complex(left + right, top + bottom) / 2
            start, end = centre - along * length / 2, centre + along * length / 2
            gap = (start - run.end) / along if run else 0j
        follows = abs(gap.imag) < 0.5 * height and abs(angle - run_angle) < 0.1
        if not (run and follows and -height < gap.real < 0.75 * height):
            if run:
                yield run, firsts, has_garbled
            run, firsts, has_garbled, run_angle = Run([], start, end, height), [], False, angle
        run.spans.append(span)
        run.end = end
        firsts.append(first)
        has_garbled |= is_garbled
    if run:
        yield run, firsts, has_garbled
