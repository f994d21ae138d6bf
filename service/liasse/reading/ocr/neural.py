"""The embedded engine: PP-OCRv6's recogniser, one line at a time, each at its own width."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from liasse.reading.ocr import networks
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, Token

_ROWS = 48
_STEP = 8
_WIDTH_RATIO = 1.15
# The network drops more spaces than it invents.
_LIKELY_SPACE = 0.25


def read(
    page: Pixels,
    strip: Strip,
    window: tuple[float, float] = (-np.inf, np.inf),
    *,
    exact: bool = False,
) -> list[Token]:
    # The exact reading is a second opinion, so it also takes another view of the line.
    cut = strip.cut(page, _ROWS, height=2.6 if exact else 2.3, fit=_usual_width, window=window)
    network, alphabet = networks.recogniser(exact=exact)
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
    for width in sorted({_usual_width(width) for width in range(1200, 40, -8)}, reverse=True):
        yield network(np.zeros((_ROWS, width), np.uint8))


def _usual_width(width: float) -> int:
    """The nearest of a few widths, since the network is compiled anew for each."""
    # Long lines are prose in wide letters, which bear narrowing.
    narrowed = max(2 * _STEP, width * float(np.interp(width, (300, 1000), (1, 0.85))))
    return round(_WIDTH_RATIO ** round(math.log(narrowed, _WIDTH_RATIO)) / _STEP) * _STEP


def _token(characters: list[tuple[str, float, float]], thickness: float) -> Token:
    letters, centres, probabilities = zip(*characters, strict=True)
    pitch = (centres[-1] - centres[0]) / (len(centres) - 1) if centres[1:] else thickness
    reach = min(pitch, 1.5 * thickness) * 0.55
    return Token(
        "".join(letters), centres[0] - reach, centres[-1] + reach, min(probabilities), "neural"
    )
