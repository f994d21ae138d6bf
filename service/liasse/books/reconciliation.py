"""A folder's bank lines beside their papers, and what a person says of a line.

An invoice is often paid the month after, so all the client's folders are matched together.
"""

from collections.abc import Sequence

from liasse import clock
from liasse.books.bank_lines import Movement, PrintedLine, movements_in
from liasse.books.bills import client_in
from liasse.books.payables import Payables, amount_of, digest_of
from liasse.documents.alarms import clean_note
from liasse.documents.contents import FolderContents
from liasse.documents.states import existing_state_under_lock
from liasse.errors import LiasseError
from liasse.matching.matcher import match_lines
from liasse.matching.sides import Match
from liasse.models.history import Author
from liasse.models.reconciliation import Decision, ReconciledLine, Reconciliation, UnpaidPaper
from liasse.store.decisions import save_decision

PaperPlace = tuple[str, str, int]
"""The hashes of its folder and of its file, and its id."""

_NO_MATCH = Match((), ())


class Reconciler:
    def __init__(self, contents: FolderContents) -> None:
        self._folder = folder = contents.folder
        self._caller = contents.caller
        papers = sorted(contents.papers_of_client, key=lambda each: each.arrived)
        self._digests = {
            (each.folder_hash, each.result.file_hash, each.paper.id): digest_of(each)
            for each in papers
        }
        self._payables = payables = Payables(folder.data, papers, client_in(contents))
        self._movements = movements_in(folder.data, papers)
        said = {each.line: decision for each in self._movements if (decision := each.decision)}
        paid = {line: payables.named_by(each.pays) for line, each in said.items()}
        self._matching = match_lines(
            [each.line for each in self._movements],
            list(payables.filed),
            decided={line: paid[line] for line in said if paid[line] or said[line].needs_no_paper},
            refused={line: payables.named_by(each.refused) for line, each in said.items()},
        )

    def reconciliation(self) -> Reconciliation:
        own = self._folder.hash
        unpaid = [
            UnpaidPaper(
                **dict(self._payables.described(paper)),
                remaining=amount_of(left) if left else None,
                says_paid=paper.kind == "receipt" or bool(paper.total and not paper.due),
            )
            for paper, left in self._matching.left_to_pay(self._payables.filed).items()
        ]
        unpaid.sort(key=lambda each: each.due_date or each.date or "")
        return Reconciliation(
            transactions=[
                self._described(each, printed)
                for each in self._movements
                if (printed := each.copy_in(own))
            ],
            unpaid=[each for each in unpaid if each.folder_hash == own],
            unpaid_elsewhere=[each for each in unpaid if each.folder_hash != own],
        )

    def decide(
        self,
        line_id: str,
        pays: Sequence[PaperPlace],
        *,
        needs_no_paper: bool,
        note: str,
        author: Author,
    ) -> None:
        """What the line paid until now, and no longer does, is not linked to it again."""
        movement, printed = self._line(line_id)
        if pays and needs_no_paper:
            raise LiasseError("bad-request.link")
        digests = list(dict.fromkeys(self._digests.get(each, "") for each in pays))
        if not all(self._payables.named_by([each]) for each in digests):
            raise LiasseError("not-found.payable")
        linked = self._matching.matches.get(movement.line, _NO_MATCH).papers
        refused = {digest_of(self._payables.filed[each]) for each in linked}
        refused.update(movement.decision.refused if movement.decision else ())
        decision = Decision(
            pays=digests,
            refused=sorted(refused.difference(digests)),
            needs_no_paper=needs_no_paper,
            note=clean_note(note),
            timestamp=clock.timestamp(),
            by=author.address,
            user=author.user,
        )
        _save(printed, decision)

    def take_back(self, line_id: str) -> None:
        decided = [each for each in self._line(line_id)[0].copies if each.decision]
        for printed in decided:
            self._caller.require(printed.document.folder, "editor")
        for printed in decided:
            _save(printed, None)

    def _line(self, line_id: str) -> tuple[Movement, PrintedLine]:
        for movement in self._movements:
            for printed in movement.copies:
                if printed.id == line_id and printed.document.folder == self._folder:
                    return movement, printed
        raise LiasseError("not-found.bank-line")

    def _described(self, movement: Movement, printed: PrintedLine) -> ReconciledLine:
        row, statement, decision = printed.row, printed.statement, movement.decision
        match = self._matching.matches.get(movement.line, _NO_MATCH)
        suggested = self._matching.suggestions.get(movement.line, ())
        needs_none = not movement.line.amount or (decision and decision.needs_no_paper)
        return ReconciledLine(
            id=printed.id,
            file_hash=printed.document.hash,
            paper=statement.paper.id,
            page=row.page or statement.paper.first_page,
            box=row.box,
            review=statement.paper.review,
            iban=statement.value("iban"),
            currency=statement.value("currency"),
            date=row.date,
            label=row.label,
            amount=row.amount,
            status="matched" if match.papers else "no-paper-needed" if needs_none else "missing",
            pays=[self._payables.described(each) for each in match.papers],
            reasons=list(match.reasons),
            suggestions=[self._payables.described(each) for each in suggested],
            is_decided=decision is not None,
            note=decision.note if decision else "",
        )


def reconcile(contents: FolderContents) -> Reconciliation:
    return Reconciler(contents).reconciliation()


def _save(printed: PrintedLine, decision: Decision | None) -> None:
    with printed.document.folder.changing():
        existing_state_under_lock(printed.document)
        save_decision(printed.document, printed.id, decision)
