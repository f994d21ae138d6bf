"""The embedded engine: PP-OCRv6's recogniser, one line at a time, each at its own width."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from liasse.reading.ocr import networks
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, Token

_STEP = 8
_LONG_LINE = 12  # In thicknesses of a strip, each about one letter wide.
_LONG_NUMBER = re.compile(r"\d{8}|000|<|>")
_SHORT_AND_LONG = (6, 21)  # Widths of lines, in heights.
_WIDTH_RATIO = 1.15
# The network drops more spaces than it invents.
_LIKELY_SPACE = 0.25


class View(NamedTuple):
    """How a line is shown to the network, whose time goes with the number of pixels."""

    rows: int
    height: float
    """In thicknesses of the strip."""
    stretches: tuple[float, float]
    """Of a short line and of a long one, which is prose in wide letters, and bears narrowing."""
    is_exact: bool = False

    def usual_width(self, width: float) -> int:
        """The nearest of a few widths, since the network is compiled anew for each."""
        stretch = float(np.interp(width / self.rows, _SHORT_AND_LONG, self.stretches))
        power = round(math.log(max(2 * _STEP, width * stretch), _WIDTH_RATIO))
        return round(_WIDTH_RATIO**power / _STEP) * _STEP


# It was trained on 48 rows, but reads as well from 32 if they are cut closer to the letters.
QUICK = View(32, 2.05, (1.2, 0.92))
# Closer looks.
CLOSE = View(48, 2.3, (1, 0.85))
EXACT = View(48, 2.6, (1, 0.85), is_exact=True)


def read_line(page: Pixels, strip: Strip) -> list[Token]:
    """Only a long line of words bears the quick look, at which a zero among zeros can be lost."""
    if strip.length >= _LONG_LINE * strip.thickness:
        tokens = read(page, strip)
        if not _LONG_NUMBER.search("".join(token.text for token in tokens)):
            return tokens
    return read(page, strip, view=CLOSE)


def read(
    page: Pixels,
    strip: Strip,
    window: tuple[float, float] = (-np.inf, np.inf),
    view: View = QUICK,
) -> list[Token]:
    cut = strip.cut(page, view.rows, height=view.height, fit=view.usual_width, window=window)
    network, alphabet = networks.recogniser(exact=view.is_exact)
    probabilities = network(cut.pixels)
    best = probabilities.argmax(1)
    changes = [0, *(np.flatnonzero(np.diff(best)) + 1), len(best)]
    words: list[list[tuple[str, float, float]]] = [[]]
    for first, after in pairwise(changes):
        character = alphabet[best[first]]
        if character.strip():
            centre = cut.position((first + after) / 2 * _STEP)
            words[-1].append(
                (character, centre, float(probabilities[first:after, best[first]].max()))
            )
        elif probabilities[first:after, -1].max() >= _LIKELY_SPACE:
            words.append([])
    return [_token(word, strip.thickness) for word in words if word]


def warm_up_steps() -> Iterator[object]:
    network, _ = networks.recogniser(exact=False)
    for view, widths in ((QUICK, range(160, 800)), (CLOSE, range(48, 400))):
        for width in sorted(set(map(view.usual_width, widths)), reverse=True):
            yield network(np.zeros((view.rows, width), np.uint8))


def _token(characters: list[tuple[str, float, float]], thickness: float) -> Token:
    letters, centres, probabilities = zip(*characters, strict=True)
    pitch = (centres[-1] - centres[0]) / (len(centres) - 1) if centres[1:] else thickness
    reach = min(pitch, 1.5 * thickness) * 0.55
    return Token(
        "".join(letters), centres[0] - reach, centres[-1] + reach, min(probabilities), "neural"
    )
