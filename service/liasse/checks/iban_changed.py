"""A seller gives an account that its earliest paper does not."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from rapidfuzz import fuzz, process

from liasse.checks.rule import Alarm, CheckRule
from liasse.extraction.fields.names import name_key
from liasse.extraction.papers import paper_type_named
from liasse.models.folder import CheckDetails
from liasse.models.result import ResultSummary

_SAME_SELLER = 90


class _Details(CheckDetails):
    seller: str
    ibans: list[str]


def _find(results: list[ResultSummary], _: date) -> Iterator[Alarm]:
    for papers in _by_seller(results):
        papers.sort(key=lambda paper: paper.value("date"))
        # A supplier whose first paper prints two accounts may then use either.
        has_changed = any(_accounts(paper).isdisjoint(_accounts(papers[0])) for paper in papers)
        if has_changed and any(paper_type_named(paper.document_type).is_bill for paper in papers):
            ibans = dict.fromkeys(iban for paper in papers for iban in sorted(_accounts(paper)))
            # One paper for each account comes first, to be seen side by side.
            firsts = {_accounts(paper): paper.file_hash for paper in reversed(papers)}.values()
            papers.sort(key=lambda paper: paper.file_hash not in firsts)
            yield Alarm(papers, _Details(seller=papers[0].value("seller"), ibans=list(ibans)))


def _by_seller(results: list[ResultSummary]) -> list[list[ResultSummary]]:
    papers: dict[str, list[ResultSummary]] = defaultdict(list)
    for result in results:
        if not (paper_type_named(result.document_type).names_payee_account and _accounts(result)):
            continue
        if seller := name_key(result.value("seller")):
            known = process.extractOne(
                seller, list(papers), scorer=fuzz.ratio, score_cutoff=_SAME_SELLER
            )
            papers[known[0] if known else seller].append(result)
    return list(papers.values())


def _accounts(result: ResultSummary) -> frozenset[str]:
    iban = result.fields.get("iban")
    if result.is_corrected("iban"):
        return frozenset([iban.value] if iban else [])
    from_xml = [iban.value] if iban and iban.source == "embedded-xml" else []
    return frozenset([*result.features.accounts, *from_xml])


CHECK = CheckRule("iban-changed", 1, _find, compared_fields=("iban", "date"), severity="danger")
