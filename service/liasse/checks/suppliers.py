"""Which papers come from one supplier."""

from collections import defaultdict

from rapidfuzz import fuzz, process

from liasse.checks.filed_paper import FiledPaper
from liasse.extraction.fields.names import name_key

_SAME_NAME = 90


def by_supplier(papers: list[FiledPaper]) -> list[list[FiledPaper]]:
    """In their order, without the client's own.

    An identifier or a name is enough to tie two papers, since a forger may change the other.
    Either counts only if it is sure on some paper.
    """
    clients = {each.folder.client for each in papers if each.folder.client}
    client_names = [name_key(each.name) for each in clients]
    client_ids = {each.siren for each in clients}
    papers = [each for each in papers if not _nearest(each.seller_name, client_names)]
    names = _spellings([each.seller_name for each in papers if each.is_sure("seller")])
    ids = {each.seller_id for each in papers if each.is_sure("sellerId")} - client_ids

    suppliers = _Suppliers()
    marks = {}
    for each in papers:
        known = (names.get(each.seller_name), each.seller_id in ids and f"#{each.seller_id}")
        if own := [mark for mark in known if mark]:
            marks[each] = own[0]
            suppliers.join(own[0], own[-1])
    groups = defaultdict(list)
    for each, mark in marks.items():
        groups[suppliers.root(mark)].append(each)
    # Under a trading name, the client is known by its number.
    return [group for group in groups.values() if group[0].seller_id not in client_ids]


class _Suppliers:
    """Sets of names and identifiers, which merge when a paper bears one of each."""

    def __init__(self) -> None:
        self._parents: dict[str, str] = {}

    def root(self, mark: str) -> str:
        while mark in self._parents:
            mark = self._parents[mark]
        return mark

    def join(self, one: str, other: str) -> None:
        if (first := self.root(one)) != (second := self.root(other)):
            self._parents[first] = second


def _spellings(names: list[str]) -> dict[str, str]:
    """Each name, with the first that is spelt nearly like it."""
    firsts: dict[str, str] = {}
    for name in dict.fromkeys(names):
        firsts[name] = _nearest(name, [*firsts.values()]) or name
    return firsts


def _nearest(name: str, names: list[str]) -> str | None:
    found = process.extractOne(name, names, scorer=fuzz.ratio, score_cutoff=_SAME_NAME)
    return found[0] if found else None
