"""Text without case, accents or typographic variety, for matching. Offsets do not move."""

import re
import unicodedata

_NOT_ASCII = re.compile(r"[^\0-\x7f][^\0-\x7f]*")
_LONG_TEXT = 200


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category in {"Zs", "Pd"}:
            folded = " " if category == "Zs" else "-"
        else:
            parts = unicodedata.normalize("NFD", character.lower())
            folded = parts[0] if all(map(unicodedata.combining, parts[1:])) else character
        self[code] = folded
        return folded


_FOLDS = _Folds(
    # A raised digit is a footnote's mark or a power: it is no part of the word that it touches.
    str.maketrans(
        dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "†")
        | {"’": "'", "‘": "'", "´": "'", "−": "-", "º": "°", "№": "#", "µ": "μ"}
    )
)


def fold(text: str) -> str:
    if len(text) < _LONG_TEXT:
        return text.translate(_FOLDS)
    # Looking each character up is slow, and most only need lowering, as bytes do for ASCII alone.
    lowered = text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
    return _NOT_ASCII.sub(lambda found: found[0].translate(_FOLDS), lowered)


def alphanumeric(text: str) -> str:
    """Only the letters and digits, folded: two spellings of one name or number then agree."""
    return "".join(filter(str.isalnum, fold(text)))
