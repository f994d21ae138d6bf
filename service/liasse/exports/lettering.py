"""Setting a line of text on a PDF page, in whatever scripts a name may be written."""

import unicodedata
from collections.abc import Container
from functools import cache
from importlib.resources import files
from itertools import groupby

from arabic_reshaper import reshape
from bidi.algorithm import get_display
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

SEPARATOR = " · "
_FONT = "DejaVuSansCondensed"
# Too large to carry, and so left to the PDF reader. Each goes with the encoding of what it holds.
_EAST_ASIAN_FONTS = {"STSong-Light": "gbk", "HYGothic-Medium": "euc-kr"}
_MISSING = "\N{REPLACEMENT CHARACTER}"
_LONGEST_TEXT = 200


def draw_text(canvas: Canvas, text: str, left: float, top: float, size: float, end: float) -> None:
    """What would pass `end` is cut."""
    visible = filter(_is_visible, text[:_LONGEST_TEXT])
    text = reshape("".join(each if _font_for(each) else _MISSING for each in visible))
    while _width(text, size) > end - left:
        text = text[:-2] + "…"
    # Part by part, or a name written from right to left would turn the figures after it round.
    ordered = SEPARATOR.join(get_display(part, base_dir="L") for part in text.split(SEPARATOR))
    for font, run in _runs(ordered):
        canvas.setFont(font, size)
        canvas.drawString(left, top, run)
        left += stringWidth(run, font, size)


def _width(text: str, size: float) -> float:
    return sum(stringWidth(run, font, size) for font, run in _runs(text))


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in {"Cc", "Cf"}


def _runs(text: str) -> list[tuple[str, str]]:
    """Each font in turn, with the characters that it sets."""
    return [(font or _FONT, "".join(run)) for font, run in groupby(text, _font_for)]


@cache
def _font_for(character: str) -> str | None:
    if ord(character) in _load_fonts():
        return _FONT
    holding = (font for font, code in _EAST_ASIAN_FONTS.items() if character.encode(code, "ignore"))
    return next(holding, None)


@cache
def _load_fonts() -> Container[int]:
    """Returns the code points of the one that is embedded."""
    with files("liasse.exports").joinpath(f"fonts/{_FONT}.ttf").open("rb") as file:
        registerFont(font := TTFont(_FONT, file))
    for name in _EAST_ASIAN_FONTS:
        registerFont(UnicodeCIDFont(name))
    return frozenset(font.face.charToGlyph)
