"""A paper of a sale has another parcel in the place of one of the deed's."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial

from rapidfuzz.distance import OSA

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails, PaperPlace
from liasse.sale.file import Sale, sale_in
from liasse.sale.places import place_on, sighting_of
from liasse.sale.slips import may_be_misread


class _Details(CheckDetails):
    expected: list[str]
    found: list[str]
    deed: str
    others: list[str]


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    if not (sale := sale_in(papers, today)):
        return
    deed = sale.deed
    others = [*sale.title_deeds, *sale.other_deeds]
    others += [each for each in papers if each.paper.type != "deed" and each.paper.parcels]
    named_in: dict[str, list[FiledPaper]] = defaultdict(list)
    for filed in (deed, *others):
        for parcel in filed.paper.parcels:
            named_in[parcel].append(filed)
    disputes: dict[tuple[str, ...], dict[FiledPaper, list[str]]] = defaultdict(dict)
    for filed in others:
        if replaced := dict(_replacements(sale, filed, named_in)):
            disputes[tuple(sorted(replaced))][filed] = [*replaced.values()]
    for ours, theirs in disputes.items():
        found = list(dict.fromkeys(parcel for parcels in theirs.values() for parcel in parcels))
        details = _Details(
            value=ours[0],
            expected=list(ours),
            found=found,
            deed=deed.result.file_name,
            others=list(dict.fromkeys(each.result.file_name for each in theirs)),
            places=[_place(deed, ours[0]), *(_place(each, theirs[each][0]) for each in theirs)],
        )
        is_outnumbered = len(named_in[ours[0]]) < len(theirs)
        marked = [deed] if is_outnumbered else [*theirs]
        yield Alarm([deed, *theirs], details, marked=marked, facts=[*ours, *found])


def _replacements(
    sale: Sale, filed: FiledPaper, named_in: dict[str, list[FiledPaper]]
) -> Iterator[tuple[str, str]]:
    """Each of the deed's parcels that it lacks, with the one that it has instead.

    A paper that only has more parcels, or only fewer, does not contradict the deed.
    """

    def may_be(parcel: str, other: str) -> bool:
        sightings = [sighting_of(each, parcel) for each in named_in[parcel][:2]]
        return may_be_misread(parcel, sightings, other)

    lacking = [each for each in sale.deed.paper.parcels if each not in filed.paper.parcels]
    strays = [each for each in filed.paper.parcels if each not in sale.deed.paper.parcels]
    is_title = sale.is_title(filed)
    if is_title:  # The sellers may have bought in several goes.
        lacking = [each for each in lacking if each not in sale.titled_parcels]
    if not (lacking and strays):
        return
    nearest = [(min(lacking, key=partial(OSA.distance, stray)), stray) for stray in strays]
    pairs = [pair for pair in nearest if _is_mistyped(*pair)]
    # A title's parcels may have been divided since, and a tax notice may be for other land too.
    is_renumbered = is_title and all(len(named_in[each]) > 1 for each in lacking)
    if not (pairs or is_renumbered or filed.paper.type == "tax-notice"):
        pairs = nearest
    for ours, theirs in pairs:
        if not (may_be(ours, theirs) or may_be(theirs, ours)):
            yield ours, theirs


def _is_mistyped(one: str, other: str) -> bool:
    return OSA.distance(one, other) == 1 or one.split()[-1] == other.split()[-1]


def _place(filed: FiledPaper, parcel: str) -> PaperPlace:
    return place_on(filed, parcel, sighting_of(filed, parcel))


CHECK = CheckRule("parcel-mismatch", 2, _find)
