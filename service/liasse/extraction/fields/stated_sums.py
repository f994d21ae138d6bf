"""Sums as a deed or an offer states them: in figures, in words, or both."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from liasse.extraction.entities.entity import of_type
from liasse.extraction.entities.spelled import NUMBER_WORD, spelled_number
from liasse.extraction.fields.field import Span
from liasse.extraction.paper_type import Paper
from liasse.extraction.sightings import mention
from liasse.extraction.surveys.sentences import wording
from liasse.models.fields import format_amount
from liasse.models.sale import SpelledValue

_RUN = rf"(?!et\b){NUMBER_WORD}(?:[\s-]+{NUMBER_WORD}){{0,16}}"
_SPELLED = re.compile(
    rf"\b(?P<units>{_RUN})(?:\s+(?:d'|de\s+)?(?P<currency>euros?|francs?)\b"
    rf"(?:(?:\s+et)?\s+(?P<cents>{_RUN})\s+(?:centimes?|cts?)\b|\s+et\s+(?P<short_cents>{_RUN})(?<=cents))?"
    r"|(?=\s*\(\s*\d[\d\s.,]*\)\s*(?:euros|francs)))"
)
# Anything else before the words may be their start, misread or left on the page before.
_LEADS_TO_WORDS = wording(
    r"""(?:[:(,=«\"\t]|\s-|\b(?:de|a|soit|pour|somme|prix|est|principal|lettres|par|sur|dont|et le)
    |d')\s*\Z"""
)
_FRANCS = wording(r" ?(?:f|ff|frf|frs?|francs?)\b(?! suisses)\.?")
_WORDS_TO_FIGURES = wording(r"[\s,.:(…_-]*(?:(?:ci|soit|en chiffres)\b[\s,.:(…_-]*)?(?:eur|€)?\s*")
_FIGURES_TO_WORDS = wording(r"[\s,(-]*(?:(?:ttc|ht|soit|en (?:toutes )?lettres)\b[\s,:(]*)*")
_DIGIT = re.compile(r"\d")
_SMALLEST = 100


class Amount(NamedTuple):
    span: Span
    value: Decimal
    currency: str | None


class StatedSum(NamedTuple):
    in_figures: Amount | None
    in_words: Amount | None

    @property
    def parts(self) -> list[Amount]:
        return [each for each in self if each]

    @property
    def span(self) -> Span:
        return min(e.span[0] for e in self.parts), max(e.span[1] for e in self.parts)

    @property
    def value(self) -> Decimal:
        """The figures', where the two differ: a check then shows both."""
        return self.parts[0].value

    @property
    def currency(self) -> str | None:
        return next((each.currency for each in self.parts if each.currency), None)

    @property
    def is_disputed(self) -> bool:
        return len({each.value for each in self.parts}) > 1


def stated_sums(paper: Paper) -> list[StatedSum]:
    folded, sums = paper.transcript.folded, []
    figures = list(_in_figures(paper))
    starts = {each.span[0]: each for each in figures}
    ends = {each.span[1]: each for each in figures}
    for words in _in_words(folded):
        start, end = words.span
        after = _WORDS_TO_FIGURES.match(folded, end)
        gap = range(end, after.end() + 1) if after else ()
        near = [starts[each] for each in gap if each in starts] or [
            ends[each]
            for each in range(start - 30, start + 1)
            if each in ends and _FIGURES_TO_WORDS.fullmatch(folded, each, start)
        ]
        twins = [
            each for each in near if each.currency in {None, words.currency} or not words.currency
        ]
        twin = next((each for each in twins if each in figures), None)
        if twin:
            figures.remove(twin)
        if _LEADS_TO_WORDS.search(folded, max(0, start - 20), start) or (
            twin and twin.value == words.value
        ):
            sums.append(StatedSum(twin, words))
        elif twin:
            sums.append(StatedSum(twin._replace(currency=twin.currency or words.currency), None))
    has_cents = {(e.start, e.end) for e in paper.found.figures if not e.is_whole}
    sums += [StatedSum(e, None) for e in figures if e.currency or e.span in has_cents]
    return sorted(sums, key=lambda each: each.span)


def _in_figures(paper: Paper) -> Iterator[Amount]:
    for figure in paper.found.figures:
        francs = None if figure.currency else _FRANCS.match(paper.transcript.folded, figure.end)
        if abs(figure.value) >= _SMALLEST:
            span = figure.start, francs.end() if francs else figure.end
            yield Amount(span, abs(figure.value), "FRF" if francs else figure.currency)


def _in_words(folded: str) -> Iterator[Amount]:
    for match in _SPELLED.finditer(folded):
        cents = match["cents"] or (match["short_cents"] or "").removesuffix("cents")
        value = spelled_number(match["units"]) + Decimal(spelled_number(cents)) / 100
        currency = match["currency"] and ("FRF" if match["currency"][0] == "f" else "EUR")
        if value >= _SMALLEST:
            yield Amount(match.span(), value, currency)


def disagreements(paper: Paper, sums: list[StatedSum]) -> list[SpelledValue]:
    """Of sums, and of dates that are given again in brackets."""
    transcript = paper.transcript
    pairs = [
        [(each.span, format_amount(each.value)) for each in reversed(stated.parts)]
        for stated in sums
        if stated.is_disputed
    ]
    for one, other in pairwise(of_type(paper.found.entities, "date")):
        in_words = [e for e in (one, other) if not _DIGIT.search(transcript.text, e.start, e.end)]
        is_given_again = transcript.text[one.end : other.start].strip() == "("
        if len(in_words) == 1 and is_given_again and one.value != other.value:
            days = (one, other) if in_words == [one] else (other, one)
            pairs.append([((each.start, each.end), each.value) for each in days])
    return [
        SpelledValue(in_words=mention(transcript, *words), in_figures=mention(transcript, *figures))
        for words, figures in pairs
    ]
