"""The lines of a client's statements, each once."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from rapidfuzz import fuzz

from liasse.books.payables import cents_of, day_of
from liasse.documents.states import document_state
from liasse.extraction.folding import alphanumeric
from liasse.filed_paper import FiledPaper
from liasse.matching.labels import Label
from liasse.matching.sides import BankLine
from liasse.models.papers import Transaction
from liasse.models.reconciliation import Decision
from liasse.models.result import Result
from liasse.store.decisions import decisions_on
from liasse.store.paths import DataDir, Document

_SAME_LABEL = 70

_LineKey = tuple[str | None, int]
"""Its date, and its amount in cents."""


@dataclass(frozen=True, eq=False)
class PrintedLine:
    """A line on one statement."""

    id: str
    row: Transaction
    statement: FiledPaper
    document: Document
    decision: Decision | None


@dataclass(eq=False)
class Movement:
    """What happened on the account, which several statements may show."""

    line: BankLine
    copies: list[PrintedLine] = field(default_factory=list)

    @property
    def decision(self) -> Decision | None:
        said = (each.decision for each in self.copies if each.decision)
        return max(said, key=lambda each: each.timestamp, default=None)

    def copy_in(self, folder_hash: str) -> PrintedLine | None:
        own = (each for each in self.copies if each.statement.folder_hash == folder_hash)
        return next(own, None)


def movements_in(data: DataDir, papers: list[FiledPaper]) -> list[Movement]:
    """By date. Of two statements, one that is still to check comes second."""
    statements = [each for each in papers if each.paper.type == "bank-statement"]
    statements.sort(key=lambda each: each.paper.review == "to-check")
    movements: list[Movement] = []
    alike: dict[_LineKey, list[Movement]] = defaultdict(list)
    for statement in statements:
        # Its own lines are no copies of each other, and it shows an earlier movement only once.
        earlier: dict[_LineKey, list[Movement]] = {}
        for printed in _lines_of(data, statement):
            key = printed.row.date, cents_of(printed.row.amount)
            if key not in earlier:
                earlier[key] = [each for each in alike[key] if _may_show(statement, each)]
            if movement := next((each for each in earlier[key] if _is_copy(printed, each)), None):
                earlier[key].remove(movement)
            else:
                movement = Movement(_bank_line(printed))
                alike[key].append(movement)
                movements.append(movement)
            movement.copies.append(printed)
    return sorted(movements, key=lambda each: each.line.date)


def _bank_line(printed: PrintedLine) -> BankLine:
    row, statement = printed.row, printed.statement
    day = day_of(row.date or statement.value("date")) or date.min
    return BankLine(day, Label(row.label), cents_of(row.amount), statement.value("currency"))


def _lines_of(data: DataDir, statement: FiledPaper) -> Iterator[PrintedLine]:
    """An id leaves the label out, since a better reading may spell that otherwise."""
    result, paper = statement.result, statement.paper
    document = data.folder(statement.folder_hash).document(result.file_hash)
    decisions = decisions_on(document)
    version = result.timestamp, *((each.first_page, each.corrected_at) for each in result.papers)
    seen: Counter[_LineKey] = Counter()
    for paper_id, row in _rows_of(document, version):
        key = row.date, cents_of(row.amount)
        seen[key] += 1
        if paper_id == paper.id:
            line_id = hashlib.sha256(f"{document.hash} {key} {seen[key]}".encode()).hexdigest()[:16]
            yield PrintedLine(line_id, row, statement, document, decisions.get(line_id))


@lru_cache(maxsize=256)
def _rows_of(document: Document, _version: object) -> list[tuple[int, Transaction]]:
    state = document_state(document, whole=True)
    papers = state.result.papers if state and isinstance(state.result, Result) else ()
    return [(paper.id, row) for paper in papers for row in paper.transactions]


def _is_copy(printed: PrintedLine, movement: Movement) -> bool:
    labels = alphanumeric(movement.copies[0].row.label), alphanumeric(printed.row.label)
    return not all(labels) or fuzz.partial_ratio(*labels) >= _SAME_LABEL


def _may_show(statement: FiledPaper, movement: Movement) -> bool:
    return _may_overlap(movement.copies[0].statement, statement)


def _account_of(statement: FiledPaper) -> str:
    ledger = statement.paper.features.ledger
    return statement.value("iban") or (ledger.account if ledger else "")


def _may_overlap(one: FiledPaper, other: FiledPaper) -> bool:
    def agree(mine: str, theirs: str) -> bool:
        return bool(one.value(mine)) and one.value(mine) == other.value(theirs)

    shares_a_balance = any(agree(name, name) for name in ("openingBalance", "closingBalance"))
    if _account_of(one) and _account_of(other):
        follows = agree("closingBalance", "openingBalance") or agree(
            "openingBalance", "closingBalance"
        )
        return _account_of(one) == _account_of(other) and (shares_a_balance or not follows)
    facts = one.paper.features.facts
    return shares_a_balance or (bool(facts) and facts == other.paper.features.facts)
