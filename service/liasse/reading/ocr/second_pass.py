"""A closer look at the doubtful words of a line, and the removal of what is not text."""

import math
import re
from collections.abc import Iterator
from statistics import fmean

from liasse.reading.ocr import neural
from liasse.reading.ocr.alphabets import is_latin
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, Token

_SURE = 0.80
# No dictionary catches a wrong digit, and it costs more than a wrong letter.
_SURE_OF_DIGITS = 0.96
_WORTH_A_THIRD_LOOK = 0.9
# In thicknesses of the strip: a stretch this long with no word may hide one.
_SUSPECT_GAP = 5


def reread_doubtful_words(page: Pixels, strip: Strip, tokens: list[Token]) -> list[Token]:
    for start, end in _doubtful_stretches(strip, tokens):
        before = [token for token in tokens if token.end <= start]
        after = [token for token in tokens if token.start >= end]
        inside = [token for token in tokens if token not in before and token not in after]
        second = neural.read(page, strip, (start, end), neural.SECOND_LOOK, 3 * strip.thickness)
        tokens = [*before, *_better(inside, _without_stray_script(second)), *after]
    words = [
        each for each in _with_figures_reread(page, strip, tokens) if not _is_rule(strip, each)
    ]
    return [word._replace(text=_respelt(word.text)) for word in words]


def _with_figures_reread(page: Pixels, strip: Strip, tokens: list[Token]) -> Iterator[Token]:
    """A number that is still in doubt is worth a third look, stretched wide."""
    for token, window in zip(tokens, strip.windows_around(tokens), strict=True):
        if token.confidence < _WORTH_A_THIRD_LOOK and sum(map(str.isdigit, token.text)) >= 2:
            third = neural.read(page, strip, window, neural.WIDE, 2 * strip.thickness)
            yield from _better([token], third) if third else [token]
        else:
            yield token


def _is_rule(strip: Strip, token: Token) -> bool:
    """The side of a cell, in the margin that is read with a line."""
    is_in_margin = not 0 < (token.start + token.end) / 2 < strip.length
    return is_in_margin and token.text in {"|", "[", "]"} and _is_doubtful(token)


def _respelt(word: str) -> str:
    """A lone zero or one among the letters of a word is the letter that it looks like."""
    if re.fullmatch(r"1['’][^\W\d]+\W*", word):
        return "l" + word[1:]
    before, zero, after = word.partition("0")
    letters = (before + after).rstrip(".,;:")
    if zero and after[:1].isalpha() and len(letters) >= 4 and letters.isalpha():
        return before + ("o" if before and not letters.isupper() else "O") + after
    return word


def is_text(tokens: list[Token]) -> bool:
    """Stains, rules and photographs are read too, but briefly and without confidence."""
    letters = sum(character.isalnum() for token in tokens for character in token.text)
    if not letters:
        return bool(tokens) and confidence(tokens) >= 0.9
    return confidence(tokens) >= (0.6 if letters < 4 else 0.35)


def confidence(tokens: list[Token]) -> float:
    if not tokens:
        return 0.0
    return fmean([token.confidence for token in tokens], [len(token.text) for token in tokens])


def _is_doubtful(token: Token) -> bool:
    sure = _SURE_OF_DIGITS if any(map(str.isdigit, token.text)) else _SURE
    return token.confidence < sure


def _doubtful_stretches(strip: Strip, tokens: list[Token]) -> list[tuple[float, float]]:
    """Each ends halfway to the nearest word that is sure."""
    stretches: list[tuple[float, float]] = []
    ends = [-2 * strip.thickness, *(token.end for token in tokens)]
    starts = [*(token.start for token in tokens), strip.length + 2 * strip.thickness]
    around = strip.windows_around(tokens)
    for index, (end, start) in enumerate(zip(ends, starts, strict=True)):
        found = [(end, start)] if start - end > _SUSPECT_GAP * strip.thickness else []
        if index < len(tokens) and _is_doubtful(tokens[index]):
            found.append(around[index])
        for first, last in found:
            if stretches and first - stretches[-1][1] < 8 * strip.thickness:
                first = stretches.pop()[0]
            stretches.append((first, last))
    return stretches


def _without_stray_script(tokens: list[Token]) -> list[Token]:
    """A dashed rule looks like a few Chinese characters; real Chinese has many different ones."""
    foreign = {each for token in tokens for each in token.text if not is_latin(each)}
    if len(foreign) >= 4:
        return tokens
    return [token for token in tokens if foreign.isdisjoint(token.text)]


def _better(first: list[Token], second: list[Token]) -> Iterator[Token]:
    for group in _overlapping(sorted([*first, *second], key=lambda token: token.start)):
        old = [token for token in group if token in first]
        new = [token for token in group if token not in first]
        if not old:
            yield from (token for token in new if not _is_doubtful(token))
        elif not new:
            yield from (token for token in old if token.confidence >= 0.5)
        elif [token.text for token in old] == [token.text for token in new]:
            for one, other in zip(old, new, strict=True):  # Two readings agree.
                yield one._replace(confidence=max(one.confidence, other.confidence))
        else:
            yield from (old if confidence(old) > confidence(new) else new)


def _overlapping(tokens: list[Token]) -> list[list[Token]]:
    groups: list[list[Token]] = []
    reached = -math.inf
    for token in tokens:
        core = (token.end - token.start) / max(3, len(token.text)) * 0.6
        if token.start + core >= reached:
            groups.append([])
        groups[-1].append(token)
        reached = max(reached, token.end - core / 2)
    return groups
