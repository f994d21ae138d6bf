"""Which papers come from one supplier."""

from collections import defaultdict
from functools import cache

from liasse.checks.spellings import Spellings
from liasse.extraction.parties.keys import firm_of, name_key
from liasse.filed_paper import FiledPaper

_LIKELY = 0.5


def by_supplier(papers: list[FiledPaper]) -> list[list[FiledPaper]]:
    """In their order, without the client's own.

    An identifier or a name is enough to tie two papers, since a forger may change the other.
    """
    clients = {each.folder.client for each in papers if each.folder.client}
    client_names = Spellings(name_key(each.name) for each in clients)
    client_ids = {each.siren for each in clients}
    is_client = cache(client_names.nearest)
    papers = [each for each in papers if not is_client(each.seller_name)]
    names, ids = _trusted_names(papers), _trusted_ids(papers) - client_ids
    trusted_spelling = cache(names.nearest)

    suppliers, first_keys = _Suppliers(), {}
    for each in papers:
        identifier = f"#{each.seller_id}" if each.seller_id in ids else None
        if keys := [key for key in (trusted_spelling(each.seller_name), identifier) if key]:
            first_keys[each] = keys[0]
            suppliers.join(keys[0], keys[-1])
    groups = defaultdict(list)
    for each, key in first_keys.items():
        groups[suppliers.root(key)].append(each)
    # Under a trading name, the client is known by its number.
    return [group for group in groups.values() if group[0].seller_id not in client_ids]


class _Suppliers:
    """Sets of names and identifiers, which merge when a paper bears one of each."""

    def __init__(self) -> None:
        self._parents: dict[str, str] = {}

    def root(self, key: str) -> str:
        while parent := self._parents.get(key):
            self._parents[key] = self._parents.get(parent, parent)  # The next search is shorter.
            key = self._parents[key]
        return key

    def join(self, one: str, other: str) -> None:
        if (first := self.root(one)) != (second := self.root(other)):
            self._parents[first] = second


def _trusted_names(papers: list[FiledPaper]) -> Spellings:
    """Of those that are spelt nearly alike, the first."""
    buyers = Spellings(name_key(name) for name in {each.value("buyer") for each in papers} if name)
    sure = {each.seller_name for each in papers if each.is_sure("seller")}
    backed = {each.seller_name for each in papers if _is_backed(each, "seller", by="sellerId")}
    names = Spellings()
    for name in dict.fromkeys(each.seller_name for each in papers):
        is_trusted = name in sure or (name in backed and not buyers.nearest(name))
        if is_trusted and not names.nearest(name):
            names.add(name)
    return names


def _trusted_ids(papers: list[FiledPaper]) -> set[str]:
    sure = {each.seller_id for each in papers if each.is_sure("sellerId")}
    backed = {each.seller_id for each in papers if _is_backed(each, "sellerId", by="seller")}
    return sure | (backed - {firm_of(each.value("buyerId")) for each in papers})


def _is_backed(filed: FiledPaper, name: str, by: str) -> bool:
    """A likely value will do beside a sure one, unless some paper gives it to the buyer."""
    field = filed.paper.fields.get(name)
    return field is not None and field.confidence >= _LIKELY and filed.is_sure(by)
