"""One paper is there twice. Its best copy counts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from datetime import date
from itertools import filterfalse

from rapidfuzz import fuzz

from liasse.checks.fingerprints import SAME_TEXT, Fingerprint, FingerprintIndex
from liasse.checks.rule import Alarm, CheckRule, Finding
from liasse.filed_paper import FiledPaper

_SAME_SELLER = 80
_SHORTEST_TEXT = 40


class _Copies:
    """Of one paper, with the date and the number that any of them bears."""

    def __init__(self, first: Fingerprint) -> None:
        self.papers, self.date, self.number = [first.filed], first.date, first.number

    def add(self, copy: Fingerprint) -> None:
        self.papers.append(copy.filed)
        self.date, self.number = self.date or copy.date, self.number or copy.number

    def admits(self, paper: Fingerprint) -> bool:
        """A copy on which no number was read must not tie two numbered papers together."""
        pairs = (self.date, paper.date), (self.number, paper.number)
        return not any(ours and theirs and ours != theirs for ours, theirs in pairs)


def originals_of_copies(findings: Iterable[Finding]) -> dict[FiledPaper, FiledPaper]:
    """Each paper that is not counted, with the one that counts in its place."""
    originals: dict[FiledPaper, FiledPaper] = {}
    for finding in findings:
        if finding.rule is CHECK and not finding.dismissal:
            counted = next(each for each in finding.alarm.papers if each not in finding.marked)
            originals |= dict.fromkeys(finding.marked, counted)
    return originals


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    buckets: dict[Hashable, list[Fingerprint]] = defaultdict(list)
    for filed in filterfalse(_is_enclosure, papers):
        buckets[_bucket_of(filed)].append(Fingerprint(filed))
    for bucket in (each for each in buckets.values() if len(each) > 1):
        yield from (_alarm(each.papers) for each in _grouped(bucket) if len(each.papers) > 1)


def _grouped(papers: list[Fingerprint]) -> Iterable[_Copies]:
    """Each is compared with the first of a group."""
    firsts, groups = FingerprintIndex(papers), dict[Fingerprint, _Copies]()
    for paper in papers:
        for first in firsts.candidates_for(paper):
            if groups[first].admits(paper) and _are_the_same(first, paper):
                groups[first].add(paper)
                break
        else:
            groups[paper] = _Copies(paper)
            firsts.add(paper)
    return groups.values()


def _alarm(copies: list[FiledPaper]) -> Alarm:
    key_of = _distinct_keys(copies)
    keys = [*key_of.values()]
    distinct = CHECK.settled_among(keys, copies)
    counted = distinct if 0 < len(distinct) < len(keys) else {key_of[max(copies, key=_quality)]}
    marked = [each for each in copies if key_of[each] not in counted]
    return Alarm(copies, marked=marked, facts=keys)


def _distinct_keys(copies: list[FiledPaper]) -> dict[FiledPaper, str]:
    """A file that was moved, and then sent again to its first folder, has one key twice."""
    counts = Counter(each.key for each in copies)
    return {
        each: each.key if counts[each.key] == 1 else f"{each.key} {each.folder_hash}"
        for each in copies
    }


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


def _are_the_same(one: Fingerprint, other: Fingerprint) -> bool:
    first, second = one.filed, other.filed
    if one.number and other.number:
        if first.seller_id and first.seller_id == second.seller_id:
            return True
        if first.seller_name and second.seller_name:
            return fuzz.partial_ratio(first.seller_name, second.seller_name) >= _SAME_SELLER
    shorter, longer = sorted((first.paper.features.length, second.paper.features.length))
    is_as_long = shorter > max(_SHORTEST_TEXT, SAME_TEXT * longer)
    return is_as_long and one.has_text_of(other)


CHECK = CheckRule(
    "duplicate", 2, _find, compared_fields=("number", "date", "total"), spans_folders=True
)
