"""Whose papers a folder holds: saying so, and guessing it from the party that recurs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stdnum.fr import siren

from liasse.documents.learning import passing_on_lessons
from liasse.documents.listing import list_states
from liasse.documents.submit import extract_later
from liasse.errors import LiasseError
from liasse.extraction.papers import paper_type_named
from liasse.extraction.parties.keys import firm_of, name_key
from liasse.models.folder import Client
from liasse.models.papers import PaperSummary
from liasse.store import folders
from liasse.store.callers import Caller
from liasse.store.incoming import printable
from liasse.store.paths import Folder

_LONGEST_NAME = 200
_FEWEST_PAPERS = 2
_LEAST_SHARE = 1 / 3


class _Mention(NamedTuple):
    name: str
    identifier: str
    other_party: str
    is_buyer: bool


def parse_client(name: str, number: str | None) -> Client:
    name = printable(name)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise LiasseError("bad-request.client-name", limit=_LONGEST_NAME)
    number = (number or "").strip()
    if number and not _siren_in(number):
        raise LiasseError("bad-request.siren")
    return Client(name=name, siren=_siren_in(number))


def _siren_in(number: str) -> str | None:
    """Of a SIREN, a SIRET or a French VAT number."""
    compact = firm_of("".join(filter(str.isalnum, number)).upper())
    return compact if compact.isascii() and siren.is_valid(compact) else None


def set_client(folder: Folder, client: Client | None, caller: Caller) -> None:
    """Its papers follow with no OCR, but for those that are approved."""
    description = folders.description_of(folders.require(folder))
    if description.client == client:
        if caller.is_admin and description.client_set_by:  # They answer for it from now on.
            folders.update(folder, client=client, client_set_by=None)
        return
    with passing_on_lessons(folder, client):
        folders.update(folder, client=client, client_set_by=caller.ordinary_id)
    extract_later(state.document for state in list_states(folder) if state.has_unapproved_papers)


def proposed_client(papers: Iterable[PaperSummary]) -> Client | None:
    """The party that deals with the most others, and of two such the one that buys."""
    bills = [each for each in papers if paper_type_named(each.type).is_bill]
    parties = defaultdict(list)
    for mention in _mentions(bills):
        parties[name_key(mention.name)].append(mention)
    mentions = max(parties.values(), key=_standing, default=[])
    addressed = sum("buyer" in each.fields for each in bills)
    if not addressed or len(mentions) < max(_FEWEST_PAPERS, _LEAST_SHARE * addressed):
        return None
    [(name, _)] = Counter(each.name for each in mentions).most_common(1)
    numbers = Counter(filter(None, (_siren_in(each.identifier) for each in mentions)))
    return Client(name=name, siren=max(numbers, key=numbers.__getitem__, default=None))


def _mentions(bills: list[PaperSummary]) -> Iterator[_Mention]:
    for paper in bills:
        for role, other in (("buyer", "seller"), ("seller", "buyer")):
            if name := paper.value(role):
                identifier, other_party = paper.value(f"{role}Id"), name_key(paper.value(other))
                yield _Mention(name, identifier, other_party, is_buyer=role == "buyer")


def _standing(mentions: list[_Mention]) -> tuple[int, int]:
    others = {each.other_party for each in mentions if each.other_party}
    return len(others), sum(each.is_buyer for each in mentions)
