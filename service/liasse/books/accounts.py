"""The French chart's accounts, and the one that a person chooses for a supplier or a customer."""

import re
from collections import defaultdict

from liasse import clock
from liasse.books.bills import Bill, bills_in, client_in
from liasse.books.parties import Parties, Party
from liasse.documents.contents import FolderContents
from liasse.errors import LiasseError
from liasse.models.books import AccountChoice, PaperAddress, PartyAccount, PartyAccounts
from liasse.store.accounts import choices_for, save_choice

SUPPLIERS, CUSTOMERS, WAITING = "401", "411", "471"
DEDUCTIBLE_VAT, COLLECTED_VAT, REVERSE_CHARGED_VAT = "44566", "44571", "4452"

_ACCOUNT = re.compile(r"[1-7][0-9]{2}[0-9A-Z]{0,10}")
# An entry's other lines go to these.
_RESERVED = (SUPPLIERS, CUSTOMERS, "445")


class ChosenAccounts:
    def __init__(self, contents: FolderContents) -> None:
        self._latest = {
            key: (rank, choice.account)
            for rank, choice in enumerate(choices_for((contents.folder, *contents.related)))
            for key in choice.keys
        }

    def of(self, party: Party) -> str | None:
        chosen = (self._latest[key] for key in party.keys if key in self._latest)
        return max(chosen, key=lambda each: each[0], default=(0, None))[1]


def party_accounts(contents: FolderContents) -> PartyAccounts:
    chosen = ChosenAccounts(contents)
    parties = [
        PartyAccount(
            id=party.id,
            name=party.name,
            side=party.side,
            account=chosen.of(party),
            papers=[PaperAddress(file_hash=each.file_hash, paper=each.paper.id) for each in bills],
        )
        for party, bills in _bills_by_party(contents).items()
    ]
    return PartyAccounts(parties=sorted(parties, key=lambda each: (each.side, each.id)))


def choose_account(contents: FolderContents, party_id: str, account: str | None) -> None:
    """For all the client's folders. None sends the party back to the waiting account."""
    if account is not None:
        account = "".join(account.split()).upper()
        if not _ACCOUNT.fullmatch(account) or account.startswith(_RESERVED):
            raise LiasseError("bad-request.account")
    party = next((each for each in _bills_by_party(contents) if each.id == party_id), None)
    if party is None:
        raise LiasseError("not-found.party")
    if not party.keys:
        raise LiasseError("bad-request.nameless-party")
    choice = AccountChoice(keys=sorted(party.keys), account=account, timestamp=clock.timestamp())
    save_choice(contents.folder, choice)


def _bills_by_party(contents: FolderContents) -> dict[Party, list[Bill]]:
    parties, bills = Parties(contents, client_in(contents)), defaultdict(list)
    for bill in bills_in(contents):
        bills[parties.of(bill)].append(bill)
    return bills
