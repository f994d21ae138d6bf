"""The surveys that a paper holds: not those that it only names, or says are not needed."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise, starmap
from typing import NamedTuple

from liasse.extraction.entities.entity import Entity
from liasse.extraction.fields.field import Span
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.paper_type import Paper
from liasse.extraction.sentences import sentence_around, wording
from liasse.extraction.sightings import sighting
from liasse.extraction.surveys import findings
from liasse.extraction.surveys.columns import columns_of
from liasse.extraction.surveys.days import Day, survey_days
from liasse.extraction.surveys.headings import Heading, kinds_in
from liasse.extraction.surveys.outline import CONTENTS, ROWS_OF_A_SHORT_SECTION, Outline
from liasse.extraction.transcript import Cell
from liasse.models.sale import Report, ReportKind

_OWN_WORDS = wording(r"[\t\n:] ?\w")
_CONSUMED = wording(r"kWh|€")
_SAME_COLUMN = 0.01
_SAME_SURVEY_DAYS = 45


class Survey(NamedTuple):
    kind: ReportKind
    span: Span
    made: Entity | None = None
    expiry: Entity | None = None
    is_positive: bool | None = None


class Dossier:
    def __init__(self, paper: Paper) -> None:
        self._transcript = paper.transcript
        self._days = list(survey_days(paper))
        self._outline = Outline(paper.transcript)
        self._headings = self._outline.headings
        self._columns = columns_of(paper.transcript, self._outline)
        self._held = self._held_headings()
        in_columns = filter(None, starmap(self._in_column, self._columns.items()))
        self.surveys = _one_of_each(
            [*in_columns, *map(self._survey, self._held), *self._listed_in_a_sentence()]
        )
        first = min((each.span[0] for each in self.surveys), default=0)
        on_the_cover = self._dated((0, first))[0] if self._said_made(first) else None
        own = (each.made for each in self.surveys if each.made)
        self.made = on_the_cover or next(own, None) or self._said_made(len(paper.transcript.text))

    @property
    def first_expiry(self) -> Entity | None:
        printed = (each.expiry for each in self.surveys if each.expiry)
        return min(printed, key=lambda each: each.value, default=None)

    def reports(self) -> list[Report]:
        return [
            Report(
                kind=each.kind,
                date=made.value if (made := each.made or self.made) else None,
                expiry_date=each.expiry.value if each.expiry else None,
                is_positive=each.is_positive,
                **dict(sighting(self._transcript, self._place(each))),
            )
            for each in self.surveys
        ]

    def _place(self, survey: Survey) -> Span:
        """Its name, with its dates where they are on the same row."""
        row_end = row_span(self._transcript, survey.span[0])[1]
        days = (each for each in (survey.made, survey.expiry) if each)
        ends = [each.end for each in days if survey.span[0] < each.end <= row_end]
        return survey.span[0], max([survey.span[1], *ends])

    def _said_made(self, end: int) -> Entity | None:
        days = (each.date for each in self._days if each.meaning == "made")
        return next((each for each in days if each.start < end), None)

    def _held_headings(self) -> list[Heading]:
        possible = [
            index
            for index in range(len(self._headings))
            if self._headings[index] not in self._columns and not self._is_denied(index)
        ]
        shown = [self._headings[index] for index in possible if self._is_shown(index)]
        return [
            self._headings[index]
            for index in possible
            if self._headings[index] in shown or self._is_set_like(index, shown)
        ]

    def _is_denied(self, index: int) -> bool:
        heading = self._headings[index]
        said = (
            heading.name_end,
            min(self._outline.entry(index)[1], self._outline.statement_end(heading)),
        )
        return heading.is_ticked is False or findings.is_not_made(
            self._transcript, heading.kind, said, is_dated=bool(self._days_in(said))
        )

    def _is_set_like(self, index: int, shown: list[Heading]) -> bool:
        """Another row of their table, or another section like theirs, whatever it concludes."""
        heading, box = self._headings[index], self._transcript.box
        text = self._transcript.text[slice(*self._outline.entry(index))]
        if self._outline.is_aside(heading) or not _OWN_WORDS.search(text) or _CONSUMED.search(text):
            return False
        return any(
            other.kind != heading.kind
            and abs(other.cell.row - heading.cell.row) <= ROWS_OF_A_SHORT_SECTION
            and abs(box(other.cell).left - box(heading.cell).left) < _SAME_COLUMN
            and self._outline.is_alone_on_its_row(other)
            == self._outline.is_alone_on_its_row(heading)
            and not self._outline.is_title(other)
            for other in shown
        )

    def _is_shown(self, index: int) -> bool:
        transcript, heading, entry = (
            self._transcript,
            self._headings[index],
            self._outline.entry(index),
        )
        is_concluded = findings.is_concluded(transcript, heading.kind, entry)
        if self._outline.is_aside(heading) and not self._outline.is_title(heading):
            return is_concluded and bool(self._days_in(entry))
        is_only_one = all(each.kind == heading.kind for each in self._headings if each.is_full_name)
        return bool(
            heading.is_ticked
            or is_concluded
            or any(self._dated((self._outline.own_start(heading), entry[1])))
            or self._outline.is_in_contents(index)
            or self._outline.is_title(heading)
            or (heading.is_full_name and is_only_one and not self._outline.shares_its_row(heading))
        )

    def _section(self, heading: Heading) -> Span:
        """All that stands under a heading, up to another survey's."""
        index = self._headings.index(heading)
        is_a_line = self._outline.follows_in_a_list(index) or not self._outline.is_alone_on_its_row(
            heading
        )
        is_the_only = all(each.kind == heading.kind for each in self._headings)
        if is_a_line and not (self._outline.is_title(heading) or is_the_only):
            return self._outline.entry(index)
        others = (
            each.cell.start
            for each in self._headings[index:]
            if each.kind != heading.kind and (each.is_full_name or each in self._held)
        )
        return heading.name_end, next(others, len(self._transcript.text))

    def _days_in(self, span: Span) -> list[Day]:
        return [each for each in self._days if span[0] <= each.date.start < span[1]]

    def _dated(self, span: Span) -> tuple[Entity | None, Entity | None]:
        """When it was made, and when it expires. A date with no label counts on the first row."""
        row_end = row_span(self._transcript, span[0])[1]
        days = [e for e in self._days_in(span) if e.meaning != "bare" or e.date.start < row_end]
        on_the_row = [each.date for each in days if each.date.start < row_end]
        if len(on_the_row) > 1 and _days_apart(on_the_row[0], on_the_row[-1]) > _SAME_SURVEY_DAYS:
            return on_the_row[0], on_the_row[-1]
        made = next((each.date for each in days if each.meaning != "expiry"), None)
        ends = (each.date for each in days if each.meaning == "expiry")
        return made, next((each for each in ends if not made or each.value > made.value), None)

    def _survey(self, heading: Heading) -> Survey:
        section = self._section(heading)
        is_search = heading.kind in findings.SEARCHES
        is_positive = findings.is_positive(self._transcript, section) if is_search else None
        made, expiry = self._dated((self._outline.own_start(heading), section[1]))
        return Survey(heading.kind, heading.cell[:2], made, expiry, is_positive)

    def _in_column(self, heading: Heading, cells: list[Cell]) -> Survey | None:
        transcript, kind, spans = self._transcript, heading.kind, [each[:2] for each in cells]
        days = [day for span in spans for day in self._days_in(span)]
        if any(findings.is_not_made(transcript, kind, e, is_dated=bool(days)) for e in spans[:2]):
            return None
        if not days and not any(findings.is_concluded(transcript, kind, each) for each in spans):
            return None
        made = next((each.date for each in days if each.meaning != "expiry"), None)
        later = (e.date for e in days if not made or _days_apart(made, e.date) > _SAME_SURVEY_DAYS)
        said = (
            findings.is_positive(transcript, each) for each in spans if kind in findings.SEARCHES
        )
        is_positive = next((each for each in said if each is not None), None)
        return Survey(kind, heading.cell[:2], made, next(later, None), is_positive)

    def _listed_in_a_sentence(self) -> Iterator[Survey]:
        transcript = self._transcript
        for lead in CONTENTS.finditer(transcript.folded):
            end = sentence_around(transcript, lead.end(), lead.end())[1]
            kinds = kinds_in(transcript, lead.end(), end)
            starts = sorted([end, *(each.start() for each in kinds.values())])
            for kind, name in kinds.items():
                said = name.end(), dict(pairwise(starts))[name.start()]
                is_denied = findings.is_not_made(transcript, kind, said, is_dated=False)
                if len(kinds) > 1 and not is_denied:
                    yield Survey(kind, name.span())


def _days_apart(first: Entity, last: Entity) -> int:
    return (date.fromisoformat(last.value) - date.fromisoformat(first.value)).days


def _one_of_each(surveys: list[Survey]) -> list[Survey]:
    """A summary and the report itself complete each other, and a renewal replaces a report."""
    kept: dict[ReportKind, Survey] = {}
    for survey in surveys:
        known = kept.setdefault(survey.kind, survey)
        apart = _days_apart(known.made, survey.made) if known.made and survey.made else 0
        if apart > _SAME_SURVEY_DAYS:
            kept[survey.kind] = survey
        elif apart >= -_SAME_SURVEY_DAYS:
            kept[survey.kind] = known._replace(
                made=known.made or survey.made,
                expiry=known.expiry or survey.expiry,
                is_positive=survey.is_positive if known.is_positive is None else known.is_positive,
            )
    return list(kept.values())
