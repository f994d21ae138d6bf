"""Telling a purchase from a sale."""

from collections.abc import Iterable

from liasse.documents.client import proposed_client
from liasse.extraction.folding import alphanumeric
from liasse.extraction.parties.keys import are_alike, firm_of, name_key
from liasse.models.books import Side
from liasse.models.folder import Client
from liasse.models.papers import PaperSummary
from liasse.store.folders import description_of
from liasse.store.paths import Folder


def client_of(folder: Folder, papers: Iterable[PaperSummary]) -> Client | None:
    """Whom a person named, or else the party that recurs in these papers."""
    return description_of(folder).client or proposed_client(papers)


def side_of(paper: PaperSummary, client: Client | None) -> Side:
    """A bill is a purchase unless the client issued it."""
    as_seller, as_buyer = (likeness(paper, role, client) for role in ("seller", "buyer"))
    return "sale" if as_seller > as_buyer else "purchase"


def likeness(paper: PaperSummary, role: str, client: Client | None) -> int:
    """Of that party to the client: 0 for none. A name counts for more than a number beside it."""
    if client is None:
        return 0
    name, wanted = name_key(paper.value(role)), name_key(client.name)
    by_name = 3 if name == wanted else int(are_alike(name, wanted))
    identifier = sure_identifier(paper, role)
    if not (identifier and client.siren):
        return by_name
    # A namesake with a number of its own is another firm.
    return by_name + 2 if identifier == client.siren else by_name * (name == wanted)


def sure_identifier(paper: PaperSummary, role: str) -> str:
    """A SIREN, or a foreign VAT number; "" if it may be the other party's."""
    field = paper.fields.get(f"{role}Id")
    is_sure = field is not None and (field.sure or paper.review == "approved")
    return firm_of(alphanumeric(paper.value(f"{role}Id")).upper()) if is_sure else ""
