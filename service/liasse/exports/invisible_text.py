"""Laying words over a PDF page without showing them, and removing those that another OCR laid."""

import cmath
import io
import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name
from reportlab.pdfbase.ttfonts import TTFontFile

from liasse.models.page import Word

# In heights of a line.
_ADVANCE, _DESCENT, _LEAST_SPACE = 0.5, 0.2, 0.2
_SHOW_TEXT = frozenset({"Tj", "TJ", "'", '"'})
_INVISIBLE = 3
_SLANT_POINTS = 0.1
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


@cache
def _blank_font_file() -> bytes:
    return bytes(TTFontFile("Vera.ttf").makeSubset([ord(" ")]))


class _Place(NamedTuple):
    """A word's baseline in the page's own coordinates. Points are complex numbers."""

    text: str
    start: complex
    along: complex
    length: float
    height: float

    def room(self, following: "_Place | None") -> float:
        """Its length, less what it takes for a reader to see a space before the next word."""
        step = (following.start - self.start) / self.along if following else 0j
        if step.real <= 0 or abs(step.imag) > self.height:
            return self.length
        return max(self.length / 2, min(self.length, step.real - _LEAST_SPACE * self.height))


def _placed(page: pikepdf.Page, words: Iterable[tuple[Word, int]]) -> Iterator[_Place]:
    (left, right), (bottom, top) = _visible_area(page)
    turn = 1j ** (int(page.obj.get("/Rotate", 0)) // 90)
    size = complex(right - left, top - bottom) / turn
    width, height = abs(size.real), abs(size.imag)
    centre = complex(left + right, bottom + top) / 2
    for word, direction in words:
        box = word.box
        middle = (
            complex((box.left + box.right - 1) * width, (1 - box.top - box.bottom) * height) / 2
        )
        sides = (box.right - box.left) * width, (box.bottom - box.top) * height
        length, tall = (max(0.1, side) for side in (sides[::-1] if direction % 180 else sides))
        along = cmath.rect(1, -math.radians(direction)) * turn
        start = centre + middle * turn - along * complex(length / 2, (0.5 - _DESCENT) * tall)
        yield _Place(word.text, start, along, length, tall)


class InvisibleText:
    """One font for a whole PDF. Every character has the same blank glyph, so any script fits."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._codes: dict[str, int] = {}
        self._font = pdf.make_indirect(Dictionary(Type=Name.Font))

    def lay(self, page: pikepdf.Page, words: Iterable[tuple[Word, int]]) -> None:
        """Each word comes with its direction. Boxes are on the page as `/Rotate` shows it."""
        shown = io.StringIO()
        for place, following in pairwise([*_placed(page, words), None]):
            if place:
                across = place.along * place.room(following) / (_ADVANCE * len(place.text))
                # PDFium drops text of no width, as blank glyphs have on a line that is plumb.
                across += _SLANT_POINTS / len(place.text) if abs(place.along.real) < 0.01 else 0
                matrix = (across, place.along * 1j * place.height, place.start)
                numbers = " ".join(f"{each.real:.3f} {each.imag:.3f}" for each in matrix)
                shown.write(f"{numbers} Tm <{self._encoded(place.text + ' ')}> Tj\n")
        font = page.add_resource(self._font, Name.Font, Name.LiasseBlank)
        page.contents_add(b"q\n", prepend=True)
        page.contents_add(f"\nQ BT {font} 1 Tf {_INVISIBLE} Tr\n{shown.getvalue()}ET\n".encode())

    def _encoded(self, text: str) -> str:
        return "".join(f"{self._codes.setdefault(each, len(self._codes) + 1):04X}" for each in text)

    def finish(self) -> None:
        pairs = [
            f"<{code:04X}> <{each.encode('utf-16-be').hex()}>" for each, code in self._codes.items()
        ]
        blocks = (pairs[first : first + 100] for first in range(0, len(pairs), 100))
        mapping = "\n".join(
            f"{len(each)} beginbfchar {' '.join(each)} endbfchar" for each in blocks
        )
        stream, name = self._pdf.make_stream, Name.LiasseBlank
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=5,
            FontBBox=[0, -200, 500, 800],
            Ascent=800,
            Descent=-200,
            CapHeight=700,
            ItalicAngle=0,
            StemV=80,
            FontFile2=stream(_blank_font_file(), Length1=len(_blank_font_file())),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=self._pdf.make_indirect(descriptor),
            DW=int(1000 * _ADVANCE),
            CIDToGIDMap=stream(b"\0\1" * (len(pairs) + 1)),
        )
        self._font.Subtype, self._font.BaseFont = Name.Type0, name
        self._font.Encoding = Name("/Identity-H")
        self._font.DescendantFonts = Array([self._pdf.make_indirect(glyphs)])
        self._font.ToUnicode = stream(_TO_UNICODE.format(mapping).encode())


def _visible_area(page: pikepdf.Page) -> list[tuple[float, float]]:
    media, crop = pikepdf.Rectangle(page.mediabox), pikepdf.Rectangle(page.cropbox)
    return [
        (max(media.llx, crop.llx), min(media.urx, crop.urx)),
        (max(media.lly, crop.lly), min(media.ury, crop.ury)),
    ]


def remove_invisible_text(pdf: pikepdf.Pdf, page: pikepdf.Page) -> None:
    if (content := _without_invisible_text(page.obj, {page.obj.objgen})) is not None:
        page.obj.Contents = pdf.make_stream(content)


def _without_invisible_text(holder: Any, seen: set[tuple[int, int]]) -> bytes | None:
    """The new content of a page or a form, or None if it needs no change."""
    instructions = pikepdf.parse_content_stream(holder)
    kept, modes = [], [0]
    for instruction in instructions:
        operator, operands = str(instruction.operator), instruction.operands
        if operator == "q":
            modes.append(modes[-1])
        elif operator == "Q" and len(modes) > 1:
            modes.pop()
        elif operator == "Tr" and operands:
            modes[-1] = int(operands[0])
        elif operator == "Do" and operands:
            form = holder.get("/Resources", {}).get("/XObject", {}).get(str(operands[0]))
            if form is not None and form.get("/Subtype") == Name.Form and form.objgen not in seen:
                seen.add(form.objgen)
                if (content := _without_invisible_text(form, seen)) is not None:
                    form.write(content)
        if operator not in _SHOW_TEXT or modes[-1] != _INVISIBLE:
            kept.append(instruction)
    return pikepdf.unparse_content_stream(kept) if len(kept) < len(instructions) else None
