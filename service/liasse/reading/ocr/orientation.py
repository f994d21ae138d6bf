"""Which way each line reads. The detector finds a line's axis, but not its direction."""

import re
from itertools import islice
from statistics import fmean

import numpy as np

from liasse.reading.ocr import networks, neural, second_pass
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, Token

_VOTES = 12
_CLEAR_MAJORITY = 0.45
_LINES_READ = 6
# In thicknesses of a strip, each about one letter wide.
_WINDOW = 10
_TURNED_FILLERS = re.compile(r">>|[Vv>]{4}")
_SHORTEST_TURNED = 5
_READS_WELL = 0.8
_UPRIGHT_ENOUGH = -0.2


def in_reading_direction(page: Pixels, strips: list[Strip]) -> list[Strip]:
    """The lines that run the page's way are judged together, and come first."""
    level = [strip for strip in strips if abs(strip.along[0]) >= abs(strip.along[1])]
    steep = [strip for strip in strips if abs(strip.along[0]) < abs(strip.along[1])]
    main, crosswise = sorted((level, steep), key=lambda each: -sum(s.length for s in each))
    groups = [main, *([strip] for strip in crosswise)] if main else []
    return [strip for group in groups for strip in _turned_if_need_be(page, group)]


def reads_better(turned: list[list[Token]], as_found: list[list[Token]]) -> bool:
    """Figures do not count, since they look like figures upside down too."""
    one, other = (
        sum(t.confidence**2 * sum(map(str.isalpha, t.text)) for tokens in readings for t in tokens)
        for readings in (turned, as_found)
    )
    return one > 1.2 * other + 1


def turned_if_it_reads_better(
    page: Pixels, strip: Strip, tokens: list[Token]
) -> tuple[Strip, list[Token]]:
    """For a line that lies against the others, as the back of a card may on a copier's glass."""
    # The fillers of a machine-readable zone read well either way up.
    has_turned_fillers = bool(_TURNED_FILLERS.search("".join(token.text for token in tokens)))
    found = 0 if has_turned_fillers else second_pass.confidence(tokens)
    if found >= _READS_WELL or strip.length < _SHORTEST_TURNED * strip.thickness:
        return strip, tokens
    if not has_turned_fillers and _upside_down_vote(page, [strip]) < _UPRIGHT_ENOUGH:
        return strip, tokens
    turned = strip.reversed()
    other = neural.read_line(page, turned)
    text = "".join(token.text for token in other)
    is_sure = "<<" in text or second_pass.confidence(other) >= max(_READS_WELL, found + 0.15)
    return (turned, other) if is_sure and sum(map(str.isalpha, text)) >= 3 else (strip, tokens)


def _turned_if_need_be(page: Pixels, strips: list[Strip]) -> list[Strip]:
    turned = [strip.reversed() for strip in strips]
    vote = _upside_down_vote(page, strips)
    if abs(vote) >= _CLEAR_MAJORITY and len(strips) >= _LINES_READ:
        return turned if vote > 0 else strips
    readings = (
        [neural.read(page, strip, (0, 4 * _WINDOW * strip.thickness)) for strip in some]
        for some in (turned[:_LINES_READ], strips[:_LINES_READ])
    )
    return turned if reads_better(*readings) else strips


def _upside_down_vote(page: Pixels, strips: list[Strip]) -> float:
    """From -1, surely upright, to 1, surely upside down."""
    classifier, votes = networks.orientation_classifier(), []
    for strip in islice(strips, _VOTES):
        window = (0.0, _WINDOW * strip.thickness)
        pixels = strip.cut(page, 48, height=2.5, fit=lambda _: 192, window=window).pixels
        votes.append(classifier(pixels)[1] - classifier(np.rot90(pixels, 2))[1])
        if len(votes) == _VOTES // 3 and abs(fmean(votes)) > 0.95:
            break
    return fmean(votes)
