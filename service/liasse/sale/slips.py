"""Telling a slip of the OCR from a difference that is really on the papers."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from liasse.extraction.folding import alphanumeric
from liasse.models.sale import Sighting

_LEGIBLE = 0.85
"""Below this, OCR may have made any mistake."""
_CLEAR = 0.97
"""From this, it does not take one digit for another."""

_LIKE_SHAPES = ("il1tj", "o0qdc", "cg", "ce", "ef", "uv", "vy", "nh", "nm", "pr", "s5", "b8", "z2")
_LIKE_DIGITS = ("17", "38", "56", "68", "08", "06", "09", "89")
_LIKE_PAIRS = {"rn": "m", "cl": "d", "vv": "w"}


def may_be_misread(value: str, sightings: Sequence[Sighting], other: str) -> bool:
    """Whether the papers on which `value` was read may really say `other`."""
    if len(sightings) != 1:  # OCR does not make the same slip on two papers.
        return False
    confidence = sightings[0].ocr_confidence
    if confidence is None:
        return False
    alike = _LIKE_SHAPES + (_LIKE_DIGITS if confidence < _CLEAR else ())
    return confidence < _LEGIBLE or _differ_only_by(alike, _joined(value), _joined(other))


def is_slip(one: str, seen: Sighting, other: str, other_seen: Sighting) -> bool:
    return may_be_misread(one, [seen], other) or may_be_misread(other, [other_seen], one)


def _joined(text: str) -> str:
    text = alphanumeric(text)
    for pair, letter in _LIKE_PAIRS.items():
        text = text.replace(pair, letter)
    return text


def _differ_only_by(alike: Sequence[str], one: str, other: str) -> bool:
    if len(one) != len(other) or (one != other and sorted(one) == sorted(other)):
        return False  # Swapping two characters is a typist's mistake.
    return all(
        edit.tag == "replace"
        and any(one[edit.src_pos] in group and other[edit.dest_pos] in group for group in alike)
        for edit in Levenshtein.editops(one, other)
    )
