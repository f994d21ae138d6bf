"""Dates that a sentence or a label gives a meaning to."""

from collections.abc import Sequence

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.clauses import clause_before, doubted, first_stated
from liasse.extraction.fields.field import TextField
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import wording

PLACE_AND_DAY = wording(r"\A(?:[^\d.,;:]{2,35}, )?le \Z")
_AT_THE_LATEST = wording(r"[\s,]*(?:au plus tard|inclus|dernier delai)")
_NO_BIRTH = wording(r"\A(?!.*\b(?:ne\(?e?\)?s?|naissance)\b)")
_MOST_DATES, _TOP = 200, 350


class StatedDates:
    def __init__(self, paper: Paper) -> None:
        self._transcript = transcript = paper.transcript
        dates = of_type(paper.found.entities, "date")
        self._clauses = [
            (each, f"{clause_before(transcript, (each.start, each.end))} ".lstrip())
            for each in [*dates[:_MOST_DATES], *dates[_MOST_DATES:][-_MOST_DATES:]]
        ]

    def issued(self, *wordings: LazyPattern, unless: LazyPattern | None = None) -> TextField | None:
        """The paper's own date, for which the first at its top is a guess."""
        past = [each for each in self._clauses if not self._is_a_deadline(each[0])]
        unlabelled = [(day, clause) for day, clause in past if day.start < _TOP]
        return self._first(past, wordings, unless) or doubted(
            self._first(unlabelled[:1], [_NO_BIRTH], unless)
        )

    def deadline(self) -> TextField | None:
        days = (day for day, _ in self._clauses if self._is_a_deadline(day))
        return first_stated(self._transcript, [(e.value, (e.start, e.end)) for e in days])

    def _is_a_deadline(self, day: Entity) -> bool:
        return bool(_AT_THE_LATEST.match(self._transcript.folded, day.end))

    def after(
        self,
        *wordings: LazyPattern,
        unless: LazyPattern | None = None,
        later_than: str = "",
    ) -> TextField | None:
        """The first that follows one of these, which are tried in turn."""
        return self._first([e for e in self._clauses if e[0].value > later_than], wordings, unless)

    def _first(
        self,
        clauses: list[tuple[Entity, str]],
        wordings: Sequence[LazyPattern],
        unless: LazyPattern | None,
    ) -> TextField | None:
        for words in wordings:
            stated = [
                (day.value, (day.start, day.end))
                for day, clause in clauses
                if words.search(clause) and not (unless and unless.search(clause))
            ]
            if stated:
                return first_stated(self._transcript, stated)
        return None
