"""Text without case, accents or typographic variety, for matching. Offsets do not move."""

import unicodedata

_ASCII = bytes(range(128))
_LONG_TEXT = 200
_MOST_REPLACEMENTS = 100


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
    encoded = text.encode(errors="surrogatepass")
    others = set(encoded.translate(None, _ASCII).decode(errors="surrogatepass"))
    if len(others) > _MOST_REPLACEMENTS:
        return text.translate(_FOLDS)
    folded = encoded.lower().decode(errors="surrogatepass")
    for character in sorted(others):  # In order, so that no character is folded twice.
        folded = folded.replace(character, _FOLDS[ord(character)])
    return folded


def alphanumeric(text: str) -> str:
    """Only the letters and digits, folded: two spellings of one name or number then agree."""
    return "".join(filter(str.isalnum, fold(text)))
