"""Which bills are of one supplier or customer, and its auxiliary account."""

import hashlib
from dataclasses import dataclass, field

from liasse.books.bills import Bill
from liasse.books.sides import side_of, sure_identifier
from liasse.documents.contents import FolderContents
from liasse.extraction.parties.keys import name_key
from liasse.models.books import Side
from liasse.models.folder import Client
from liasse.models.papers import PaperSummary

_INITIALS: dict[Side, str] = {"purchase": "F", "sale": "C"}
_LONGEST_CODE = 16
_SUNDRY = "DIVERS"


@dataclass(eq=False)
class Party:
    """With no name, it stands for all those whose name was not read."""

    side: Side
    name: str
    keys: set[str] = field(default_factory=set)
    papers: list[PaperSummary] = field(default_factory=list)
    """In all the client's folders."""

    @property
    def id(self) -> str:
        """It follows from the name alone, and so is the same from one month to the next."""
        key = name_key(self.name).upper()
        if len(key) > _LONGEST_CODE or not key.isascii():
            key = key.encode("ascii", "ignore").decode()[: _LONGEST_CODE - 6] + _digest(key)[:6]
        return _INITIALS[self.side] + (key.upper() or _SUNDRY)


class Parties:
    """Those of all a client's folders. Each goes by the name on its first paper to arrive."""

    def __init__(self, contents: FolderContents, client: Client | None) -> None:
        self._by_key: dict[str, Party] = {}
        self._sundry = {side: Party(side, "") for side in _INITIALS}
        for each in sorted(contents.papers_of_client, key=lambda each: each.arrived):
            if each.type.is_bill:
                self._party(each.paper, side_of(each.paper, client)).papers.append(each.paper)

    def of(self, bill: Bill) -> Party:
        return self._party(bill.paper, bill.side)

    def _party(self, paper: PaperSummary, side: Side) -> Party:
        role = "seller" if side == "purchase" else "buyer"
        name = paper.value(role)
        marks = filter(None, (name_key(name), sure_identifier(paper, role)))
        keys = [_digest(f"{side} {mark}") for mark in marks]
        party = next((self._by_key[key] for key in keys if key in self._by_key), None)
        if party is None and not name_key(name):
            return self._sundry[side]
        party = party or Party(side, name)
        party.keys |= {key for key in keys if self._by_key.setdefault(key, party) is party}
        return party


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
