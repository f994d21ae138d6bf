"""A sum or a date is one thing in words, and another in figures."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.base import Omittable
from liasse.models.checks import CheckDetails
from liasse.models.sale import SpelledValue
from liasse.sale.places import facts_of, place_on
from liasse.sale.slips import is_slip


class _Details(CheckDetails):
    in_words: str
    in_figures: str
    currency: Omittable[str] = None


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    for filed in papers:
        distinct: dict[tuple[str, str], SpelledValue] = {}
        for each in facts_of(filed).disagreements:
            distinct.setdefault((each.in_words.value, each.in_figures.value), each)
        for spelled in distinct.values():
            words, figures = spelled.in_words, spelled.in_figures
            if is_slip(words.value, words, figures.value, figures):
                continue
            details = _Details(
                value=figures.value,
                in_words=words.value,
                in_figures=figures.value,
                currency=spelled.currency,
                places=[place_on(filed, each.value, each) for each in (words, figures)],
            )
            yield Alarm(
                [filed],
                details,
                facts=[f"{filed.key} {words.value} {figures.value}"],
                message="of-money" if spelled.currency else "message",
            )


CHECK = CheckRule("words-mismatch", 3, _find)
