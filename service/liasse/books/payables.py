"""A client's bills and payslips, as matching sees them."""

import hashlib
from datetime import date
from decimal import Decimal
from functools import cache, partial

from liasse import clock
from liasse.books.bills import in_cents, text_of
from liasse.books.sides import side_of
from liasse.checks import duplicate
from liasse.checks.rule import Finding
from liasse.extraction.folding import fold
from liasse.filed_paper import FiledPaper
from liasse.matching.sides import Kind, Payable
from liasse.models.books import Side
from liasse.models.fields import format_amount
from liasse.models.folder import Client
from liasse.models.reconciliation import PayablePaper
from liasse.models.result import Result
from liasse.store.outcomes import read_result
from liasse.store.paths import DataDir

_MOST_OTHER_READINGS = 2


class Payables:
    """One copy of each."""

    def __init__(self, data: DataDir, papers: list[FiledPaper], client: Client | None) -> None:
        self._data, self._client = data, client
        papers = [each for each in papers if each.type.is_bill or each.paper.type == "payslip"]
        alarms = duplicate.CHECK.find(papers, clock.today())
        originals = duplicate.originals_of_copies(Finding(duplicate.CHECK, each) for each in alarms)
        counted = {each: self._payable(each) for each in papers if each not in originals}
        self.filed = {payable: each for each, payable in counted.items()}
        self._by_digest = {digest_of(each): counted[originals.get(each, each)] for each in papers}

    def named_by(self, digests: list[str]) -> list[Payable]:
        """Those that are still here. A copy stands for its original."""
        found = (self._by_digest[each] for each in digests if each in self._by_digest)
        return list(dict.fromkeys(found))

    def described(self, payable: Payable) -> PayablePaper:
        filed = self.filed[payable]
        return PayablePaper(
            folder_hash=filed.folder_hash,
            file_hash=filed.result.file_hash,
            file_name=filed.result.file_name,
            paper=filed.paper.id,
            page=filed.paper.first_page,
            type=filed.paper.type,
            review=filed.paper.review,
            side=self._side_of(filed),
            party=payable.party,
            number=payable.number,
            date=filed.value("date") or None,
            due_date=filed.value("dueDate") or None,
            amount=amount_of(payable.expected) if payable.expected else None,
            currency=payable.currency,
        )

    def _side_of(self, filed: FiledPaper) -> Side:
        return side_of(filed.paper, self._client) if filed.type.is_bill else "purchase"

    def _payable(self, filed: FiledPaper) -> Payable:
        paper, is_sale = filed.paper, self._side_of(filed) == "sale"

        def signed(printed: str) -> int:
            owed = -abs(cents_of(printed)) if paper.type == "credit-note" else cents_of(printed)
            return owed if is_sale else -owed

        doubtful = [paper.fields.get(name) for name in ("amountDue", "total")]
        readings = [
            signed(other.value)
            for field in doubtful
            if field and not field.sure and paper.review == "to-check"
            for other in field.alternatives[:_MOST_OTHER_READINGS]
        ]
        total, due = filed.value("total"), filed.value("amountDue")
        return Payable(
            kind="payslip" if not filed.type.is_bill else _bill_kind(paper.type),
            party=filed.value("buyer" if is_sale else "seller") if filed.type.is_bill else "",
            total=signed(total or due or "0"),
            due=signed(due or total or "0"),
            date=day_of(filed.value("date")),
            due_date=day_of(filed.value("dueDate")),
            number=filed.value("number"),
            currency=filed.value("currency"),
            client=self._client.name if self._client else filed.value("buyer"),
            other_readings=tuple(readings),
            text=cache(partial(self._text_of, filed)),
        )

    def _text_of(self, filed: FiledPaper) -> str:
        document = self._data.folder(filed.folder_hash).document(filed.result.file_hash)
        result = read_result(document.job, whole=True)
        return fold(text_of(filed.paper, result)) if isinstance(result, Result) else ""


def _bill_kind(paper_type: str) -> Kind:
    return "receipt" if paper_type == "receipt" else "invoice"


def digest_of(filed: FiledPaper) -> str:
    return hashlib.sha256(filed.key.encode()).hexdigest()[:32]


def cents_of(amount: str) -> int:
    return int(in_cents(Decimal(amount)) * 100)


def amount_of(cents: int) -> str:
    return format_amount(Decimal(cents) / 100)


def day_of(iso: str | None) -> date | None:
    return date.fromisoformat(iso) if iso else None
