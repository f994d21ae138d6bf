"""The day on which a paper was issued, and that on which it is due."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from liasse import clock
from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.surroundings import label_features, place_features, row_span
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import Candidate, graded, holding
from liasse.models.fields import Reason

_EARLIEST_YEAR, _YEARS_AHEAD = 1980, 5
_FIRST, _LAST = 25, 15
_TIME = LazyPattern(r"(?<![\d.,])\d\d?[:h]\d\d")
_OPENS_RANGE = LazyPattern(r" ?(?:-|au|to|bis|t/m|>|→) ?\w{0,10} ?\d")
_CLOSES_RANGE = LazyPattern(r"\d(?:er)? ?(?:-|au|to|bis|t/m|>|→) ?\Z")
_NEVER_DUE = frozenset(
    {
        "opens a range",
        "closes a range",
        "left is dated + other-date",
        "left is other-date",
        "left is date + other-date",
    }
)
_AFTER_A_TOWN = LazyPattern(r"[a-z],? (?:le |den |am )?\Z")
_USUAL_TERMS = frozenset({7, 8, 10, 14, 15, 20, 21, 28, 30, 45, 60, 90})
_SENTENCE_REACH = 90


class Dates:
    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        every = of_type(paper.found.entities, "date")
        self._dates = [*every[:_FIRST], *every[_FIRST:][-_LAST:]]
        self._counts = Counter(each.value for each in every)
        self._features = [list(self._features_of(index)) for index in range(len(self._dates))]

    def issued(self, number: TextField | None = None, question: str = "date") -> TextField | None:
        candidates = [
            self._candidate(each, [*features, *self._near(each, number)], {"issue-date", "date"})
            for each, features in zip(self._dates, self._features, strict=True)
        ]
        for meaning in ("issue-date", "date"):
            if days := set(self._plainly(meaning)):
                break
        for each in candidates:
            # Where the paper calls another day its date too, only a person can tell.
            each.reasons = [] if days - {each.value} else each.reasons
        return self._paper.choose(question, candidates)

    def due(self, issued: TextField | None) -> TextField | None:
        candidates = [
            self._candidate(each, [*features, *_delay(issued, each)], {"due-date"})
            for each, features in zip(self._dates, self._features, strict=True)
            if _is_labelled(features, {"due-date"}) or _NEVER_DUE.isdisjoint(features)
        ]
        return self._paper.choose("dueDate", candidates, premises=[issued])

    def _plainly(self, meaning: str) -> Iterator[str]:
        """The days on the first page whose label says just that."""
        for day, features in zip(self._dates, self._features, strict=True):
            if (
                f"left is {meaning}" in features
                and "left is plain" in features
                and "later page" not in features
            ):
                yield day.value

    def _candidate(self, day: Entity, features: list[str], labels: set[str]) -> Candidate:
        reasons: dict[Reason, object] = {
            "labelled": _is_labelled(features, labels) or "follows the number" in features,
            "only-one": len(self._counts) == 1 and "date" in labels,
            "repeated": self._counts[day.value] > 1 and "date" in labels,
        }
        is_guessed = day in self._paper.found.guessed_dates[: _FIRST + _LAST]
        is_plausible = _EARLIEST_YEAR <= int(day.value[:4]) <= clock.today().year + _YEARS_AHEAD
        holds = [
            name for name, holds in reasons.items() if holds and is_plausible and not is_guessed
        ]
        return Candidate(day.value, (day.start, day.end), features, holds)

    def _features_of(self, index: int) -> Iterator[str]:
        transcript, day = self._paper.transcript, self._dates[index]
        folded, (row_start, row_end) = transcript.folded, row_span(transcript, day.start)
        earlier = self._dates[index - 1] if index else None
        yield from label_features(transcript, day.start, day.end)
        yield from place_features(transcript, day.start, day.end)
        yield graded("order", index, 1, 2, 3, 6)
        yield graded("printed", self._counts[day.value], 2, 3)
        yield graded("later dates", sum(each > day.value for each in self._counts), 1, 2, 3)
        yield graded(
            "amounts in row",
            len(re.findall(r"\d[.,]\d\d\b(?![./])", folded[row_start:row_end])),
            1,
            2,
        )
        sentence = max(0, day.start - _SENTENCE_REACH, earlier.end if earlier else 0)
        for meaning in transcript.meanings_in(sentence, day.start) & {"due-date", "debit", "due"}:
            yield f"earlier: {meaning}"
        gaps = {_days(day.value, each) for each in self._counts}
        yield from holding(
            the_only_date=len(self._counts) == 1,
            time_in_row=_TIME.search(folded, row_start, row_end),
            opens_a_range=_OPENS_RANGE.match(folded, day.end)
            and not _TIME.match(folded, day.end + 3),
            closes_a_range=_CLOSES_RANGE.search(folded, max(0, day.start - 9), day.start),
            after_a_town=_AFTER_A_TOWN.search(folded, max(0, day.start - 8), day.start)
            and "," in folded[max(0, day.start - 8) : day.start],
            a_usual_term_before_another=gaps & _USUAL_TERMS,
            years_from_the_others=len(gaps) > 1 and min(map(abs, gaps - {0})) > 400,
            early_payment="early-payment" in transcript.meanings_in(day.end, day.end + 24),
        )

    def _near(self, day: Entity, number: TextField | None) -> Iterator[str]:
        if number:
            transcript = self._paper.transcript
            rows = transcript.cell_at(day.start).row - transcript.cell_at(number.span[0]).row
            yield graded("rows from the number", rows, -3, 0, 1, 2, 4)
            yield from holding(follows_the_number=not rows and 0 < day.start - number.span[1] < 14)


def _is_labelled(features: list[str], meanings: set[str]) -> bool:
    sides = ("left", "above", "also above")
    return any(f"{side}: {meaning}" in features for side in sides for meaning in meanings)


def _days(start: str, end: str) -> int:
    return (date.fromisoformat(end) - date.fromisoformat(start)).days


def _delay(issued: TextField | None, day: Entity) -> Iterator[str]:
    if issued:
        days = _days(issued.value, day.value)
        yield graded("delay", days, 0, 1, 7, 63, 125)
        yield from holding(
            usual_term=days in _USUAL_TERMS,
            end_of_month=days > 0 and (date.fromisoformat(day.value) + timedelta(1)).day == 1,
            is_the_issue_date=issued.span[0] == day.start,
        )
