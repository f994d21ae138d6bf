"""Raised cents and footnote marks on a scan, which the engines read as plain digits."""

import re

import cv2
import numpy as np

from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, Token
from liasse.reading.superscripts import raised, with_cents

_NUMBER = re.compile(r"[€$£]?[\d.,']*\d\d€?")
_ROWS, _HEIGHT = 64, 3.6
_FAINTEST_INK = 0.2
_SMALLEST_STRIP_PIXELS = 8


def with_raised_digits(page: Pixels, strip: Strip, tokens: list[Token]) -> list[Token]:
    texts = [
        _marked(page, strip, token) if _NUMBER.fullmatch(token.text) else token.text
        for token in tokens
    ]
    priced = with_cents(" ".join(texts)).split(" ") if tokens else []
    return [token._replace(text=text) for token, text in zip(tokens, priced, strict=True) if text]


def _marked(page: Pixels, strip: Strip, token: Token) -> str:
    if strip.thickness < _SMALLEST_STRIP_PIXELS or re.search(r"[.,]\d\d€?\Z", token.text):
        return token.text
    tall = [index for index, each in enumerate(token.text) if each not in ".,'"]
    marks = _marks(page, strip, token, len(tall))
    if len(marks) != len(tall):
        return token.text
    digits = [(at, mark) for at, mark in zip(tall, marks, strict=True) if token.text[at].isdigit()]
    for count in (2, 1):
        plain, last = digits[:-count], digits[-count:]
        if plain and all(
            _is_raised(mark, base, count) for _, mark in last for _, base in plain[-2:]
        ):
            start, end = last[0][0], last[-1][0] + 1
            return token.text[:start] + raised(token.text[start:end]) + token.text[end:]
    return token.text


def _marks(page: Pixels, strip: Strip, token: Token, count: int) -> list[tuple[int, int]]:
    """The top and the bottom of each character but points and commas, from left to right."""
    margin = strip.thickness
    cut = strip.cut(
        page, _ROWS, height=_HEIGHT, fit=float, window=(token.start - margin, token.end + margin)
    )
    _, ink = cv2.threshold(cut.pixels, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    if np.mean(ink) > 0.5:
        ink = 1 - ink
    stats = cv2.connectedComponentsWithStats(ink)[2][1:].tolist()
    stats = [each for each in stats if each[3] > _ROWS / 6 and 0 < each[1] < _ROWS / 2]
    baseline = max((top + height for _, top, _, height, _ in stats), default=0)
    contrast = np.abs(cut.pixels - np.median(cut.pixels))
    faint = contrast > _FAINTEST_INK * contrast.max()
    found = []
    for left, top, width, _, _ in stats:
        # A digit may be broken in two, and then its foot is still its own.
        rows = np.flatnonzero(faint[top:baseline, left + 1 : left + width - 1].any(1))
        found.append((cut.position(left + width / 2), top, top + int(rows.max(initial=0)) + 1))
    # The cut may hold a piece of the next word.
    inside = sum(token.start < mark[0] < token.end for mark in found)
    nearest = sorted(found, key=lambda mark: abs(2 * mark[0] - token.start - token.end))
    return [mark[1:] for mark in sorted(nearest[: max(count, inside - 1)])]


def _is_raised(mark: tuple[int, int], base: tuple[int, int], count: int) -> bool:
    """Old-style figures also differ in size, but a small one reaches no higher than the others."""
    height = base[1] - base[0]
    rise, above = (base[1] - mark[1]) / height, (base[0] - mark[0]) / height
    is_smaller = 0.4 * height < mark[1] - mark[0] < 0.92 * height
    is_higher = 0.25 < rise < 0.8 and above > 0.12
    are_cents_flush_with_the_top = count == 2 and 0.36 < rise < 0.8 and above > -0.08
    return is_smaller and (is_higher or are_cents_flush_with_the_top)
