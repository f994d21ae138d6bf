"""The embedded engine: PP-OCRv6's recogniser, one line at a time, each at its own width."""

import math
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from liasse.reading.ocr import alphabets, networks
from liasse.reading.ocr.networks import Network, Pixels
from liasse.reading.ocr.spacing import Character, words_among
from liasse.reading.ocr.strips import WHOLE, Cut, Strip, Token, Window

_STEP = 8
_LAG = 3  # The network names a character so many pixels past its middle.
_LONG_LINE = 12  # In thicknesses of a strip, each about one letter wide.
_LONG_NUMBER = re.compile(r"\d{8}|000|<|>")
_FIGURE = re.compile(r"\d")
_SHORT_AND_LONG = (6, 21)  # Widths of lines, in heights.
_WIDTH_RATIO = 1.15


class View(NamedTuple):
    """How a line is shown to the network, whose time goes with the number of pixels."""

    rows: int
    height: float
    """In thicknesses of the strip."""
    stretches: tuple[float, float]
    """Of a short line and of a long one, which is prose in wide letters, and bears narrowing."""
    in_any_script: bool = False
    is_distilled: bool = False

    @property
    def network(self) -> Network:
        return networks.distilled_recogniser() if self.is_distilled else networks.recogniser()[0]

    def usual_width(self, width: float) -> int:
        """The nearest of a few widths, since the network is compiled anew for each."""
        stretch = float(np.interp(width / self.rows, _SHORT_AND_LONG, self.stretches))
        power = round(math.log(max(2 * _STEP, width * stretch), _WIDTH_RATIO))
        return round(_WIDTH_RATIO**power / _STEP) * _STEP


# It was trained on 48 rows, but reads as well from 32. Cut any closer, capitals lose their accents.
QUICK = View(32, 2.15, (1.25, 0.93))
PROSE = QUICK._replace(is_distilled=True)
SHORT = View(32, 2.1, (1.4, 1.2))
CLOSE = View(48, 2.3, (1, 1))
SECOND_LOOK = View(48, 2.6, (1, 0.85), in_any_script=True)
WIDE = View(48, 2.3, (1.25, 1.25))


def read_line(page: Pixels, strip: Strip, view: View = QUICK) -> list[Token]:
    """`view` is for a long line."""
    is_long = strip.length >= _LONG_LINE * strip.thickness
    view = view if is_long else SHORT
    tokens = read(page, strip, view=view)
    text = "".join(token.text for token in tokens)
    if _LONG_NUMBER.search(text):  # At a quick look, a zero among zeros can be lost.
        closer = read(page, strip, view=CLOSE)
        is_confirmed = "".join(token.text for token in closer) == text
        return max(closer, tokens, key=_spaces_beside_words) if is_confirmed else closer
    if view.is_distilled and _FIGURE.search(text):  # It may take a point for a comma.
        return read(page, strip, view=QUICK)
    return tokens


def _spaces_beside_words(tokens: list[Token]) -> int:
    """The network drops them, and seldom invents them as it does within numbers and codes."""
    return sum(a.text[-1].islower() or b.text[0].islower() for a, b in pairwise(tokens))


def read(
    page: Pixels,
    strip: Strip,
    window: Window = WHOLE,
    view: View = QUICK,
    context: float = 0,
) -> list[Token]:
    """The network also sees `context` on each side of the window."""
    start, end = window
    seen = (start - context, end + context)
    cut = strip.cut(page, view.rows, height=view.height, fit=view.usual_width, window=seen)
    tokens = []
    for word in words_among(_characters(cut, view)):
        inside = [character for character in word if start < character.centre < end]
        if 2 * len(inside) > len(word):
            tokens.append(_token(inside, strip.thickness))
    return tokens


def _characters(cut: Cut, view: View) -> list[Character]:
    choices = alphabets.choose(view.network(cut.pixels), in_any_script=view.in_any_script)
    characters = []
    column, chance_of_space = 0, 0.0
    for character, repeats in groupby(choices, attrgetter("character")):
        _, probabilities, spaces = zip(*repeats, strict=True)
        column += len(probabilities)
        if character.strip():
            centre = cut.position((column - len(probabilities) / 2) * _STEP - _LAG)
            characters.append(Character(character, centre, max(probabilities), chance_of_space))
            chance_of_space = 0
        else:
            chance_of_space = max(chance_of_space, *spaces)
    return characters


def warm_up_steps() -> Iterator[object]:
    usual = ((QUICK, range(32, 1000)), (PROSE, range(170, 1300)), (CLOSE, range(48, 400)))
    for view, widths in usual:
        for width in sorted(set(map(view.usual_width, widths)), reverse=True):
            yield view.network(np.zeros((view.rows, width), np.uint8))


def _token(characters: list[Character], thickness: float) -> Token:
    letters, centres, probabilities, _ = zip(*characters, strict=True)
    pitch = (centres[-1] - centres[0]) / (len(centres) - 1) if centres[1:] else thickness
    reach = min(pitch, 1.5 * thickness) * 0.55
    return Token(
        "".join(letters), centres[0] - reach, centres[-1] + reach, min(probabilities), "neural"
    )
