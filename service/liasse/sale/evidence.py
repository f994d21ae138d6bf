"""The papers that answer an item of the checklist, and how long each lasts."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from typing import get_args

from liasse.filed_paper import FiledPaper
from liasse.models.checklist import Requirement
from liasse.models.checks import PaperPlace
from liasse.models.fields import Place
from liasse.models.sale import Report, ReportKind
from liasse.sale.file import Sale
from liasse.sale.people import Individual, Naming
from liasse.sale.places import facts_of, place_on

_REPORT_KINDS = get_args(ReportKind)


@dataclass(frozen=True)
class Evidence:
    filed: FiledPaper
    where: Place | None = None
    made_on: str | None = None
    printed_end: str | None = None
    is_positive: bool | None = None

    @property
    def place(self) -> PaperPlace:
        return place_on(self.filed, self.printed_end or self.made_on or "", self.where)

    def last_valid_day(self, requirement: Requirement, chosen_months: int | None) -> str | None:
        """A period that a person chose for this folder outweighs what the paper prints."""
        if self.made_on and chosen_months:
            return _end_of_period(self.made_on, chosen_months)
        is_limited = self.is_positive or not requirement.only_if_found
        ends = [self.printed_end]
        if self.made_on and requirement.months and is_limited:
            ends.append(_end_of_period(self.made_on, requirement.months))
        return min(filter(None, ends), default=None)

    def is_void(self, requirement: Requirement) -> bool:
        since = requirement.made_since
        return bool(since and self.made_on and self.made_on < since.isoformat())


def evidence_for(paper: str | None, sale: Sale, person: Individual | None) -> list[Evidence]:
    if paper in _REPORT_KINDS:
        return [
            _of_report(filed, report)
            for filed in sale.of_type("diagnostic")
            for report in facts_of(filed).reports
            if report.kind == paper
        ]
    if paper == "title-deed":
        return [evidence_in(each) for each in sale.title_deeds]
    papers_of = person.papers if person else sale.of_type
    if paper == "proof-of-address":
        bills = papers_of("invoice")
        return [
            evidence_in(each) for each in bills if facts_of(each).traits.get("utility-bill", True)
        ]
    return [evidence_in(each) for each in papers_of(paper)] if paper else []


def evidence_in(filed: FiledPaper) -> Evidence:
    is_identity = filed.paper.type == "identity"
    name = "expiryDate" if is_identity else "date"
    where = filed.paper.place_of(name, filed.value(name))
    printed_end = filed.paper.features.expiry if is_identity else None
    return Evidence(filed, where, filed.value("date") or None, printed_end)


def unread_candidate(paper: str | None, sale: Sale, person: Individual | None) -> FiledPaper | None:
    """A paper that may be the one wanted, but was not understood well enough to say so."""
    if paper in _REPORT_KINDS:
        surveys = sale.of_type("diagnostic")
        understood = {each.result.file_hash for each in surveys if facts_of(each).reports}
        return next((each for each in surveys if each.result.file_hash not in understood), None)
    if person is None or paper not in {"identity", "bank-details"}:
        return None
    papers = sale.of_type(paper)
    named = {each.result.file_hash for each in papers if each.paper.parties}
    nameless = (each for each in papers if each.result.file_hash not in named)
    strangers = (each.first for each in sale.people if each.first.filed.paper.type == paper)
    alike = (each.filed for each in strangers if _resembles(each, person.first))
    return next(nameless, None) or next(alike, None)


def _resembles(stranger: Naming, party: Naming) -> bool:
    if stranger.party.birth_date and party.party.birth_date:
        return stranger.party.birth_date == party.party.birth_date
    return not stranger.name.words.isdisjoint(party.name.words)


def _of_report(filed: FiledPaper, report: Report) -> Evidence:
    """A date that a person typed counts where the paper is that one report."""
    made_on, end = report.date or filed.value("date") or None, report.expiry_date
    if len(facts_of(filed).reports) == 1:
        made_on = filed.value("date") or None if filed.paper.is_corrected("date") else made_on
        end = filed.value("expiryDate") or None if filed.paper.is_corrected("expiryDate") else end
    return Evidence(filed, report, made_on, end, report.is_positive)


def _end_of_period(start: str, months: int) -> str:
    """The eve of the same day, that many months later."""
    first = date.fromisoformat(start)
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    if year > date.max.year:
        return date.max.isoformat()
    length = calendar.monthrange(year, month + 1)[1]
    return (date(year, month + 1, 1) + timedelta(min(first.day - 2, length - 1))).isoformat()
