"""Words in lines, and each line in phrases: what may be one line of one cell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec import Struct

from liasse.reading.tables.rules import Rules

_CURRENCY = r"(?:[€$£]|EUR|CHF|USD|GBP|RM)"
_FIGURE = re.compile(
    rf"[(\[<>≤≥~±*]? ?[-+−–]?{_CURRENCY}? ?[-+−–]? ?\.?\d[\d\s.,'’]*(?:%|{_CURRENCY}|[CD]R|"
    r"[KMBkx])? ?"
    r"[)\]]?[-*†‡!⁰¹²³⁴-⁹ a-e]{0,3}|[-–—−#†‡*.…]{1,3}|n[./]?[ad]\.?|N/?A|[oO]"
)
_WITH_SEPARATOR = re.compile(r"[-($€£]*\d*[.,]\d[\d.,]*[%)]*")
_PLAIN_NUMBER = re.compile(r"[-($€£]*[\d.,]*\d[%)]*")
_LEADER = re.compile(r"[.…·_]{4,}|…{2,}")
_CENTS = re.compile(r"\d[.,]\d\d(?!\d|[.,/]\d)")
_YEAR = re.compile(r"(?:19|20)\d\d[*⁰¹²³⁴-⁹]*")
# In heights of a line.
_SAME_LINE, _WIDEST_SPACE = 0.4, 0.7


class Token(Struct, gc=False):
    text: str
    left: float
    right: float
    middle: float
    height: float
    index: int
    """Among the page's words."""


@dataclass(slots=True)
class Phrase:
    tokens: list[Token]
    left: float = field(init=False)
    right: float = field(init=False)
    text: str = field(init=False)
    is_figure: bool = field(init=False)

    def __post_init__(self) -> None:
        self.left, self.right = self.tokens[0].left, self.tokens[-1].right
        self.text = " ".join([token.text for token in self.tokens])
        self.is_figure = is_figure(self.text)

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_value(self) -> bool:
        """A year is as likely to head a column."""
        return self.is_figure and not _YEAR.fullmatch(self.text)

    @property
    def is_amount(self) -> bool:
        return self.is_figure and bool(_CENTS.search(self.text))

    @property
    def is_prose(self) -> bool:
        return len(self.tokens) >= 6 and sum(map(str.islower, self.text)) > 0.55 * len(self.text)

    def overlap(self, left: float, right: float) -> float:
        return min(self.right, right) - max(self.left, left)


@dataclass(slots=True)
class TextLine:
    phrases: list[Phrase]
    middle: float
    height: float

    @property
    def left(self) -> float:
        return self.phrases[0].left

    @property
    def right(self) -> float:
        return self.phrases[-1].right

    @property
    def has_values(self) -> bool:
        return any(phrase.is_value for phrase in self.phrases[1:])


def is_figure(text: str) -> bool:
    """A number, or what stands for a missing one."""
    return len(text) < 28 and bool(_FIGURE.fullmatch(text))


def lines_of(tokens: Iterable[Token], rules: Rules) -> list[TextLine]:
    groups: list[list[Token]] = []
    for token in sorted(tokens, key=lambda token: token.middle):
        first = groups[-1][0] if groups else None
        if first and token.middle - first.middle < _SAME_LINE * max(first.height, token.height):
            groups[-1].append(token)
        else:
            groups.append([token])
    lines = (_line(sorted(group, key=lambda token: token.left), rules) for group in groups)
    return [line for line in lines if line.phrases]


def _line(tokens: list[Token], rules: Rules) -> TextLine:
    usual = tokens[len(tokens) // 2]
    bars, pipes = rules.verticals_at(usual.middle), sum(token.text == "|" for token in tokens)
    # Rules may be typed, or read by OCR, as pipes.
    drawn = (
        [
            t
            for t in tokens
            if t.text == "|" and (pipes > 1 or any(abs(x - t.left) < t.height for x in bars))
        ]
        if pipes
        else []
    )
    tokens = _without_leaders(
        [token for token in tokens if token not in drawn] if drawn else tokens
    )
    phrases, start = [], 0
    for index, (one, other) in enumerate(pairwise(tokens), 1):
        if (
            other.left - one.right > _WIDEST_SPACE * usual.height
            or (one.text[-1] in "0123456789%)" and _are_two_numbers(one.text, other.text))
            or (bars and any(one.left + one.right < 2 * x < other.left + other.right for x in bars))
        ):
            phrases.append(Phrase(tokens[start:index]))
            start = index
    phrases += [Phrase(tokens[start:])] if tokens else []
    return TextLine(phrases, usual.middle, usual.height)


def _are_two_numbers(one: str, other: str) -> bool:
    """And not the thousands of one, nor the groups of a telephone number."""
    if not (_PLAIN_NUMBER.fullmatch(one) and _PLAIN_NUMBER.fullmatch(other)) or other[0] == "(":
        return False
    starts_as_a_group = bool(re.match(r"\d{3}(?!\d)", other))
    return bool(
        _WITH_SEPARATOR.fullmatch(one)
        or (_WITH_SEPARATOR.fullmatch(other) and not starts_as_a_group)
    )


def _without_leaders(tokens: list[Token]) -> list[Token]:
    kept = []
    is_dotted = sum(token.text == "." for token in tokens) >= 4
    for token in tokens:
        if token.text[-1] in ".…·_" and (_LEADER.search(token.text) or token.text == "."):
            text = _LEADER.sub("", token.text) if token.text != "." or not is_dotted else ""
            right = token.left + (token.right - token.left) * len(text) / len(token.text)
            if text:
                kept.append(Token(text, token.left, right, token.middle, token.height, token.index))
        else:
            kept.append(token)
    return kept
