"""Two files hold the same paper."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from rapidfuzz import fuzz

from liasse.checks.rule import Alarm, CheckRule
from liasse.extraction.fields.names import name_key
from liasse.extraction.folding import alphanumeric
from liasse.extraction.papers import paper_type_named
from liasse.models.result import ResultSummary

_SAME_SELLER = 80
_SAME_TEXT = 0.9
_SHORTEST_TEXT = 40
_LOOKALIKES = str.maketrans("oilsb", "01158")


@dataclass(frozen=True)
class _Fingerprint:
    result: ResultSummary

    @cached_property
    def date(self) -> str:
        return self.result.value("date")

    @cached_property
    def number(self) -> str:
        return alphanumeric(self.result.value("number")).translate(_LOOKALIKES)

    @cached_property
    def seller(self) -> str:
        return name_key(self.result.value("seller"))

    @cached_property
    def sketch(self) -> frozenset[str]:
        return frozenset(self.result.features.sketch.split())


def _find(results: list[ResultSummary], _: date) -> Iterator[Alarm]:
    buckets: dict[object, list[list[_Fingerprint]]] = defaultdict(list)
    for paper in map(_Fingerprint, results):
        groups = buckets[_bucket_of(paper.result)]
        if group := next((each for each in groups if _are_the_same(each[0], paper)), None):
            group.append(paper)
        else:
            groups.append([paper])
    for groups in buckets.values():
        yield from (Alarm([each.result for each in group]) for group in groups if len(group) > 1)


def _bucket_of(result: ResultSummary) -> object:
    """Only papers of one bucket are compared."""
    if paper_type_named(result.document_type).is_bill and result.value("total"):
        return result.document_type == "credit-note", result.value("total")
    return result.features.facts


def _are_the_same(one: _Fingerprint, other: _Fingerprint) -> bool:
    if one.date and other.date and one.date != other.date:
        return False
    if one.number and other.number:
        if one.number != other.number:
            return False
        if one.seller and other.seller:
            return fuzz.partial_ratio(one.seller, other.seller) >= _SAME_SELLER
    shorter, longer = sorted((one.result.features.length, other.result.features.length))
    is_as_long = shorter > max(_SHORTEST_TEXT, _SAME_TEXT * longer)
    return is_as_long and _likeness(one.sketch, other.sketch) >= _SAME_TEXT


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    sample = sorted(one | other)[: max(len(one), len(other))]
    return len((one & other).intersection(sample)) / max(1, len(sample))


CHECK = CheckRule("duplicate", 2, _find, compared_fields=("number", "date", "total"))
