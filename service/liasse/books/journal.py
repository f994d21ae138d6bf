"""A folder's journal: an entry for each bill, and a word on each paper that has none."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from liasse import clock
from liasse.books.accounts import WAITING, ChosenAccounts
from liasse.books.bills import Bill, bills_in, client_in
from liasse.books.doubts import doubts_on, obstacle_to
from liasse.books.parties import Parties, Party
from liasse.books.postings import Posting, postings_of
from liasse.books.vat import shares_of
from liasse.documents.contents import FolderContents
from liasse.documents.states import DocumentState
from liasse.extraction.papers import paper_type_named
from liasse.models.books import Standing
from liasse.models.papers import PaperSummary
from liasse.models.result import Pending
from liasse.store.folders import description_of


@dataclass(frozen=True)
class Entry:
    """`not-booked` may be owed an entry, and has a line for nothing; `left-out` is owed none."""

    standing: Standing
    state: DocumentState
    paper: PaperSummary | None
    remarks: list[str]
    postings: list[Posting] = field(default_factory=list)
    bill: Bill | None = None
    party: Party | None = None

    @property
    def date(self) -> date:
        """The paper's, or else the day when it came."""
        arrived = self.state.job.timestamp if self.state.job else clock.timestamp()
        return date.fromisoformat((self.paper and self.paper.value("date")) or arrived[:10])


def journal_of(contents: FolderContents) -> list[Entry]:
    """By date."""
    entries = list(_of_bills(contents))
    seen = {(each.state.document, each.paper.first_page) for each in entries if each.paper}
    for state in contents.exhibits:
        papers = contents.chosen_papers(state)
        others = (each for each in papers if (state.document, each.first_page) not in seen)
        entries += (_of_other_paper(contents, state, paper) for paper in others)
        if remark := _unread_part(state):
            entries.append(_not_booked(state, None, remark))
    return sorted(entries, key=lambda entry: entry.date)


def _of_bills(contents: FolderContents) -> Iterator[Entry]:
    client, chosen = client_in(contents), ChosenAccounts(contents)
    parties, is_guessed = Parties(contents, client), not description_of(contents.folder).client
    for bill in bills_in(contents):
        state = contents.exhibits[bill.exhibit - 1]
        if obstacle := obstacle_to(bill):
            yield _not_booked(state, bill.paper, obstacle, bill)
            continue
        party, shares = parties.of(bill), shares_of(bill)
        doubts = doubts_on(bill, shares, party, client, is_guessed=is_guessed)
        postings = postings_of(bill, shares, WAITING if doubts else chosen.of(party) or WAITING)
        standing: Standing = "to-check" if doubts else "booked"
        yield Entry(standing, state, bill.paper, doubts, postings, bill, party)


def _of_other_paper(contents: FolderContents, state: DocumentState, paper: PaperSummary) -> Entry:
    if contents.original_of(state, paper):
        return Entry("left-out", state, paper, ["duplicate"])
    if paper_type_named(paper.type).is_bill:  # It has changed since the folder was listed.
        return _not_booked(state, paper, "pending")
    if paper.review == "to-check" and "type" in paper.doubts:
        return _not_booked(state, paper, "doubtful-type")
    return Entry("left-out", state, paper, ["not-a-bill"])


def _unread_part(state: DocumentState) -> str | None:
    if state.result is None:
        return "pending" if isinstance(state.entry, Pending) else "failed"
    is_partial = any(each.code == "attachment-skipped" for each in state.result.warnings)
    return "attachment-skipped" if is_partial else None


def _not_booked(
    state: DocumentState, paper: PaperSummary | None, remark: str, bill: Bill | None = None
) -> Entry:
    nothing = Posting(WAITING, Decimal(0), "unbooked")
    return Entry("not-booked", state, paper, [remark], [nothing], bill)
