"""Text without case, accents or typographic variety, for matching. Offsets do not move."""

import unicodedata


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
    return text.translate(_FOLDS)


def alphanumeric(text: str) -> str:
    """Only the letters and digits, folded: two spellings of one name or number then agree."""
    return "".join(filter(str.isalnum, fold(text)))
