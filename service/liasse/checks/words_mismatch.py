"""A sum or a date is one thing in words, and another in figures."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails
from liasse.sale.places import facts_of, place_on
from liasse.sale.slips import is_slip


class _Details(CheckDetails):
    in_words: str
    in_figures: str


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    for filed in papers:
        pairs = [(each.in_words, each.in_figures) for each in facts_of(filed).disagreements]
        distinct = {
            (words.value, figures.value): (words, figures) for words, figures in pairs[::-1]
        }
        for words, figures in reversed(distinct.values()):
            if not is_slip(words.value, words, figures.value, figures):
                details = _Details(
                    value=figures.value,
                    in_words=words.value,
                    in_figures=figures.value,
                    places=[place_on(filed, each.value, each) for each in (words, figures)],
                )
                yield Alarm([filed], details, facts=[f"{filed.key} {words.value} {figures.value}"])


CHECK = CheckRule("words-mismatch", 3, _find)
