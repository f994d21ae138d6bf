"""Dates that a sentence or a label gives a meaning to."""

import re

from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.clauses import clause_before, first_stated
from liasse.extraction.fields.field import TextField
from liasse.extraction.paper_type import Paper
from liasse.extraction.surveys.sentences import wording

PLACE_AND_DAY = wording(r"\A(?:[^\d.,;:]{2,35}, )?le \Z")
_MOST_DATES = 200


class StatedDates:
    def __init__(self, paper: Paper) -> None:
        self._transcript = transcript = paper.transcript
        dates = of_type(paper.found.entities, "date")
        self._clauses = [
            (each, f"{clause_before(transcript, (each.start, each.end))} ".lstrip())
            for each in [*dates[:_MOST_DATES], *dates[_MOST_DATES:][-_MOST_DATES:]]
        ]

    def after(
        self,
        *wordings: re.Pattern[str],
        unless: re.Pattern[str] | None = None,
        later_than: str = "",
    ) -> TextField | None:
        """The first that follows one of these, which are tried in turn."""
        for words in wordings:
            stated = [
                (day.value, (day.start, day.end))
                for day, clause in self._clauses
                if day.value > later_than
                and words.search(clause)
                and not (unless and unless.search(clause))
            ]
            if stated:
                return first_stated(self._transcript, stated)
        return None
