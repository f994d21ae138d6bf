"""The characters that PDFium finds on a page, with the slips that can be undone for sure."""

import ctypes
import re
import unicodedata
from typing import Any

from pypdfium2 import raw

LINE_END_HYPHEN = "\x02"
PADDING = "\ufeff"
"""Stands for a character that draws nothing, so that the others keep their indexes."""
MEANINGLESS = re.compile(r"[\0-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")

_HYPHEN_OR_NUL = re.compile("[\0\x02\ufffe\xad]")
_SPELLED_OUT = str.maketrans(
    {LINE_END_HYPHEN: "-", "\xad": "-", PADDING: ""}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
# Those of the Symbol and Wingdings fonts, which have no meaning in Unicode.
_SYMBOL_BULLET = re.compile(r"[\uf0b7\uf0a7\uf076\uf0d8](?<![^\n].)(?= )")
_SWAPPED = {
    int.from_bytes(each.encode("utf-16-le")): each
    for each in bytes(range(0x20, 0x100)).decode("cp1252", "ignore")
}
_SWAPPED_LETTER = f"[{''.join(chr(code << 8) for code in range(0x41, 0x7B))}]"
_SWAPPED_WORD = re.compile(_SWAPPED_LETTER * 4)


def characters_of(text_page: Any) -> str:
    """One for each of PDFium's indexes."""
    text = _as_claimed(text_page)
    if text.isascii() and "\0" not in text and LINE_END_HYPHEN not in text:
        return text
    if any(len(set(word)) > 2 for word in _SWAPPED_WORD.findall(text)):
        text = text.translate(_SWAPPED)  # Latin letters with their two bytes swapped look Chinese.
    text = _SYMBOL_BULLET.sub("•", text)
    return _HYPHEN_OR_NUL.sub(lambda found: _hyphen_or_nul(text_page, found), text)


def _as_claimed(text_page: Any) -> str:
    count = max(0, raw.FPDFText_CountChars(text_page))
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = raw.FPDFText_GetText(text_page, 0, count, buffer)
    text = bytes(buffer)[: 2 * max(0, written - 1)].decode("utf-16-le", "surrogatepass")
    if len(text) == count:
        return text
    # The quick way left some out, so its indexes are off.
    return "".join(chr(min(0x10FFFF, raw.FPDFText_GetUnicode(text_page, i))) for i in range(count))


def _hyphen_or_nul(text_page: Any, found: re.Match[str]) -> str:
    index = found.start()
    if raw.FPDFText_IsHyphen(text_page, index) == 1:
        return LINE_END_HYPHEN
    box = _box(text_page, index)
    shares_a_glyph = box in (_box(text_page, index - 1), _box(text_page, index + 1))
    if shares_a_glyph or box[0] == box[1]:
        return PADDING
    if found[0] != "\xad":
        return "\0"
    # A drawn hyphen is flat. One as tall as its neighbour is a slice of a ligature.
    return PADDING if box[2:] == _box(text_page, index - 1)[2:] else "\xad"


def _box(text_page: Any, index: int) -> list[float]:
    sides = [ctypes.c_double() for _ in range(4)]
    raw.FPDFText_GetCharBox(text_page, index, *sides)
    return [side.value for side in sides]


def spelled_out(word: str) -> str:
    """With plain hyphens, no ligatures, and accents on their letters."""
    text = word.translate(_SPELLED_OUT)
    return unicodedata.normalize(
        "NFC", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
