"""Sums as a deed or an offer states them: in figures, in words, or both."""

from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from liasse.extraction.entities.entity import of_type
from liasse.extraction.entities.spelled import NUMBER_WORD, resembles_a_number, spelled_number
from liasse.extraction.fields.field import Span
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import wording
from liasse.extraction.sightings import mention
from liasse.extraction.transcript import Transcript
from liasse.models.fields import format_amount
from liasse.models.sale import SpelledValue

_RUN = rf"(?!et\b){NUMBER_WORD}(?:[\s-]+{NUMBER_WORD}){{0,16}}"
_SPELLED = LazyPattern(
    rf"\b(?P<units>{_RUN})(?:\s+(?:d'|de\s+)?(?P<currency>euros?|francs?)\b"
    rf"(?:(?:\s+et)?\s+(?P<cents>{_RUN})\s+(?:centimes?|cts?)\b|\s+et\s+(?P<short_cents>{_RUN})(?<=cents))?"
    r"|(?=\s*\(\s*\d[\d\s.,]*\)\s*(?:euros|francs)))"
)
_LAST_WORD = LazyPattern(r"([^\W_]+)(-?)\s*\Z")
_FRANCS = wording(r" ?(?:f|ff|frf|frs?|francs?)\b(?! suisses)\.?")
_WORDS_TO_FIGURES = wording(
    r"""(?:[^\d]{0,40}?\ben chiffres|[\s,.:(…_-]*(?:ci|soit)\b)?[\s,.:(…_-]*(?:eur|€)?\s*"""
)
# With nothing between them but a line's end, the words may be the rest of a table's cell.
_FIGURES_TO_WORDS = wording(
    r"""\x20?(?:ttc|ht)?(?:[^\d]{0,40}?\ben (?:toutes )?lettres[\s:)]*|[\s,-]*(?:soit\b|\()[\s:(]*
    |[\x20\t,-]*)"""
)
_PAGE_HEAD = 200
_DIGIT = LazyPattern(r"\d")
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
    transcript, sums = paper.transcript, []
    figures = list(_in_figures(paper))
    for words in _in_words(transcript.folded):
        twin = _twin_of(transcript.folded, words, figures)
        if twin:
            del figures[bisect_left(figures, twin.span, key=lambda each: each.span)]
            twin = twin._replace(currency=twin.currency or words.currency)
        is_whole = (twin and twin.value == words.value) or not _may_be_cut(transcript, words)
        if twin or is_whole:
            sums.append(StatedSum(twin, words if is_whole else None))
    with_cents = {(each.start, each.end) for each in paper.found.figures if not each.is_whole}
    sums += [StatedSum(each, None) for each in figures if each.currency or each.span in with_cents]
    return sorted(sums, key=lambda each: each.span)


def _twin_of(folded: str, words: Amount, figures: list[Amount]) -> Amount | None:
    """The figures that say it again, just after or just before."""
    start, end = words.span
    index = bisect_left(figures, end, key=lambda each: each.span[0])
    after = [
        e for e in figures[index : index + 1] if _WORDS_TO_FIGURES.fullmatch(folded, end, e.span[0])
    ]
    before = [
        each
        for each in figures[max(0, index - 1) : index]
        if _FIGURES_TO_WORDS.fullmatch(folded, each.span[1], start)
    ]
    # In a list, the next line's figures follow these words as closely as their own precede them.
    twins = [*before, *after] if "(" not in folded[end : end + 3] else [*after, *before]
    currencies = {None, words.currency}
    return next((e for e in twins if e.currency in currencies or not words.currency), None)


def _may_be_cut(transcript: Transcript, words: Amount) -> bool:
    """Their start may have been misread, or left on the line or the page before."""
    start = words.span[0]
    cell = transcript.cell_at(start)
    before = _LAST_WORD.search(transcript.folded, max(0, start - 20), start)
    if before and (
        before[2] or (cell.page in transcript.scanned_pages and resembles_a_number(before[1]))
    ):
        return True
    is_at_a_page_head = transcript.cell_at(max(0, start - _PAGE_HEAD)).page != cell.page
    return start == cell.start and (
        is_at_a_page_head or bool(before and before[1] in {"eur", "euros"})
    )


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
    transcript, found = paper.transcript, []
    for stated in sums:
        if stated.is_disputed:
            figures, words = (
                mention(transcript, each.span, format_amount(each.value)) for each in stated.parts
            )
            found.append(SpelledValue(in_words=words, in_figures=figures, currency=stated.currency))
    for one, other in pairwise(of_type(paper.found.entities, "date")):
        in_words = [e for e in (one, other) if not _DIGIT.search(transcript.text, e.start, e.end)]
        is_given_again = transcript.text[one.end : other.start].strip() == "("
        if len(in_words) == 1 and is_given_again and one.value != other.value:
            days = (one, other) if in_words == [one] else (other, one)
            words, figures = (mention(transcript, (e.start, e.end), e.value) for e in days)
            found.append(SpelledValue(in_words=words, in_figures=figures))
    return found
