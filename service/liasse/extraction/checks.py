"""What is off in a folder. Each check says nothing unless it is sure: a false alarm is a defect."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from liasse.extraction.check_messages import check_message
from liasse.extraction.fields.field import PAYABLE_TYPES
from liasse.extraction.fields.parties import name_key
from liasse.extraction.fields.totals import CASH_ROUNDING
from liasse.extraction.folding import alphanumeric

Json = dict[str, Any]

_SAME_SELLER = 90
_SAME_TEXT = 0.9
_LOOKALIKES = str.maketrans("oilsb", "01158")


@dataclass(frozen=True, eq=False)
class _Paper:
    result: Json

    def __getitem__(self, name: str) -> str:
        """A field's value, or "" if there is none."""
        return str(self.result.get("fields", {}).get(name, {}).get("value", ""))

    def is_corrected(self, name: str) -> bool:
        return name in self.result.get("corrections", {})

    def clue(self, name: str) -> Any:
        return self.result.get("clues", {}).get(name)

    @property
    def kind(self) -> str:
        return str(self.result.get("documentType"))

    @cached_property
    def seller(self) -> str:
        return name_key(self["seller"])

    @property
    def accounts(self) -> frozenset[str]:
        is_given = self.result.get("fields", {}).get("iban", {}).get("source") == "embedded-xml"
        listed = () if self.is_corrected("iban") else self.clue("accounts") or ()
        return frozenset(
            {*listed, self["iban"] if is_given or self.is_corrected("iban") else ""} - {""}
        )


class _Alarm(NamedTuple):
    code: str
    papers: list[_Paper]
    details: Json


def folder_checks(results: list[Json], today: date, lang: str = "en") -> list[Json]:
    papers = [_Paper(result) for result in results]
    alarms = [*_changed_accounts(papers), *_duplicates(papers)]
    for paper in papers:
        alarms += [*_totals(paper), *_xml(paper), *_expiry(paper, today)]
    alarms += _identifiers(papers)
    return [
        {
            "code": code,
            "message": check_message(code, [p.result["fileName"] for p in group], details, lang),
            "fileHashes": [paper.result["fileHash"] for paper in group],
            "details": details,
        }
        for code, group, details in alarms
    ]


def _changed_accounts(papers: list[_Paper]) -> Iterator[_Alarm]:
    sellers: dict[str, list[_Paper]] = defaultdict(list)
    for paper in papers:
        if paper.seller and paper.accounts and paper.kind in {"invoice", "bank-details"}:
            close = process.extractOne(
                paper.seller, list(sellers), scorer=fuzz.ratio, score_cutoff=_SAME_SELLER
            )
            sellers[close[0] if close else paper.seller].append(paper)
    for group in sellers.values():
        if _accounts_differ(group) and any(paper.kind == "invoice" for paper in group):
            group.sort(key=lambda paper: paper["date"])
            ibans = list(dict.fromkeys(iban for paper in group for iban in sorted(paper.accounts)))
            # One paper for each account comes first, to be seen side by side.
            firsts = {paper.accounts: paper for paper in reversed(group)}.values()
            group.sort(key=lambda paper: paper not in firsts)
            yield _Alarm("iban-changed", group, {"seller": group[0]["seller"], "ibans": ibans})


def _accounts_differ(papers: list[_Paper]) -> bool:
    """A supplier whose first paper prints two accounts may then use either."""
    first, *later = sorted(papers, key=lambda paper: paper["date"])
    return any(paper.accounts.isdisjoint(first.accounts) for paper in later)


def _duplicates(papers: list[_Paper]) -> Iterator[_Alarm]:
    buckets: dict[object, list[list[_Paper]]] = defaultdict(list)
    for paper in papers:
        is_payable = paper.kind in PAYABLE_TYPES and paper["total"]
        key = (paper.kind == "credit-note", paper["total"]) if is_payable else paper.clue("facts")
        groups = buckets[key]
        if group := next((each for each in groups if _are_one(each[0], paper)), None):
            group.append(paper)
        else:
            groups.append([paper])
    for group in (group for groups in buckets.values() for group in groups if len(group) > 1):
        yield _Alarm("duplicate", group, {})


def _are_one(one: _Paper, other: _Paper) -> bool:
    if one["date"] and other["date"] and one["date"] != other["date"]:
        return False
    if one["number"] and other["number"]:
        numbers = {alphanumeric(paper["number"]).translate(_LOOKALIKES) for paper in (one, other)}
        if len(numbers) > 1:
            return False
        if one.seller and other.seller:
            return fuzz.partial_ratio(one.seller, other.seller) >= 80
    lengths = sorted(paper.clue("length") or 0 for paper in (one, other))
    return lengths[0] > max(40, 0.9 * lengths[1]) and _likeness(one, other) >= _SAME_TEXT


def _likeness(one: _Paper, other: _Paper) -> float:
    ours, theirs = (set((paper.clue("sketch") or "").split()) for paper in (one, other))
    sample = sorted(ours | theirs)[: max(len(ours), len(theirs))]
    return len((ours & theirs).intersection(sample)) / max(1, len(sample))


def _totals(paper: _Paper) -> Iterator[_Alarm]:
    names = ("net", "tax", "total")
    allowances = paper.clue("allowances")
    is_comparable = allowances is not None or any(map(paper.is_corrected, names))
    if "total" in (paper.clue("pageSays") or ()) and not paper.is_corrected("total"):
        return
    if not (is_comparable and all(paper[name] for name in names)):
        return
    net, tax, total = (abs(Decimal(paper[name])) for name in names)
    gap = abs(net + tax - total)
    if all(abs(gap - Decimal(each)) > CASH_ROUNDING for each in [0, *(allowances or ())]):
        details = {name: paper[name] for name in names} | {"expected": str(net + tax)}
        yield _Alarm("totals-mismatch", [paper], details)


def _xml(paper: _Paper) -> Iterator[_Alarm]:
    for name, printed in (paper.clue("pageSays") or {}).items():
        if not paper.is_corrected(name):
            details = {"field": name, "xml": paper[name], "page": printed}
            yield _Alarm("xml-mismatch", [paper], details)


def _expiry(paper: _Paper, today: date) -> Iterator[_Alarm]:
    if (expiry := paper.clue("expiry")) and expiry < today.isoformat():
        yield _Alarm("expired-id", [paper], {"expiryDate": expiry})


def _identifiers(papers: list[_Paper]) -> Iterator[_Alarm]:
    holders = defaultdict(list)
    for paper in papers:
        for kind, value in paper.clue("invalid") or ():
            if not (kind == "iban" and paper.is_corrected("iban")):
                holders[kind, value].append(paper)
    for (kind, value), group in holders.items():
        yield _Alarm("invalid-identifier", group, {"type": kind, "value": value})
