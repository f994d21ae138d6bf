"""One paper is there twice. Its best copy counts."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from rapidfuzz import fuzz

from liasse.checks.rule import Alarm, CheckRule, Finding
from liasse.extraction.folding import alphanumeric
from liasse.filed_paper import FiledPaper

_SAME_SELLER = 80
_SAME_TEXT = 0.9
_SHORTEST_TEXT = 40
_LOOKALIKES = str.maketrans("oilsb", "01158")


@dataclass(frozen=True)
class _Fingerprint:
    filed: FiledPaper

    @cached_property
    def date(self) -> str:
        return self.filed.value("date")

    @cached_property
    def number(self) -> str:
        return alphanumeric(self.filed.value("number")).translate(_LOOKALIKES)

    @cached_property
    def sketch(self) -> frozenset[str]:
        return frozenset(self.filed.paper.features.sketch.split())


def originals_of_copies(findings: Iterable[Finding]) -> dict[FiledPaper, FiledPaper]:
    """Each paper that is not counted, with the one that counts in its place."""
    originals: dict[FiledPaper, FiledPaper] = {}
    for finding in findings:
        if finding.rule is CHECK and not finding.dismissal:
            counted = next(each for each in finding.alarm.papers if each not in finding.marked)
            originals |= dict.fromkeys(finding.marked, counted)
    return originals


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    buckets: dict[Hashable, list[list[_Fingerprint]]] = defaultdict(list)
    for paper in (_Fingerprint(each) for each in papers if not _is_enclosure(each)):
        groups = buckets[_bucket_of(paper.filed)]
        if group := next((each for each in groups if _joins(paper, each)), None):
            group.append(paper)
        else:
            groups.append([paper])
    for groups in buckets.values():
        yield from (_alarm([each.filed for each in group]) for group in groups if len(group) > 1)


def _alarm(copies: list[FiledPaper]) -> Alarm:
    keys = [each.key for each in copies]
    distinct = CHECK.settled_among(keys, copies)
    counted = distinct if 0 < len(distinct) < len(keys) else {max(copies, key=_quality).key}
    return Alarm(copies, marked=[each for each in copies if each.key not in counted], facts=keys)


def _quality(filed: FiledPaper) -> tuple[bool, bool, bool]:
    """Of equals, `max` takes the first to have arrived."""
    paper = filed.paper
    has_xml = any(each.source == "embedded-xml" for each in paper.fields.values())
    return paper.review == "approved", has_xml, paper.first_page not in filed.scanned_pages()


def _is_enclosure(filed: FiledPaper) -> bool:
    """The same terms of sale, or the same covering words, come with every invoice."""
    return filed.paper.type == "other" and len(filed.result.papers) > 1


def _bucket_of(filed: FiledPaper) -> Hashable:
    """Only papers of one bucket are compared."""
    if not (filed.type.is_bill and (total := filed.value("total"))):
        return filed.paper.features.facts
    # A credit note's page may print the sign that its XML leaves out.
    is_refund = filed.paper.type == "credit-note" or total.startswith("-")
    return is_refund, total.lstrip("-")


def _joins(paper: _Fingerprint, group: list[_Fingerprint]) -> bool:
    """A copy on which no number was read must not tie two numbered papers together."""
    return _are_the_same(group[0], paper) and not any(_differ(each, paper) for each in group)


def _differ(one: _Fingerprint, other: _Fingerprint) -> bool:
    pairs = (one.date, other.date), (one.number, other.number)
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)


def _are_the_same(one: _Fingerprint, other: _Fingerprint) -> bool:
    if _differ(one, other):
        return False
    first, second = one.filed, other.filed
    if one.number and other.number:
        if first.seller_id and first.seller_id == second.seller_id:
            return True
        if first.seller_name and second.seller_name:
            return fuzz.partial_ratio(first.seller_name, second.seller_name) >= _SAME_SELLER
    shorter, longer = sorted((first.paper.features.length, second.paper.features.length))
    is_as_long = shorter > max(_SHORTEST_TEXT, _SAME_TEXT * longer)
    return is_as_long and _likeness(one.sketch, other.sketch) >= _SAME_TEXT


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    sample = sorted(one | other)[: max(len(one), len(other))]
    return len((one & other).intersection(sample)) / max(1, len(sample))


CHECK = CheckRule(
    "duplicate", 2, _find, compared_fields=("number", "date", "total"), spans_folders=True
)
