"""Routes that sum up a folder's books, and say which account a party's bills go to."""

from starlette.requests import Request

from liasse.api.auth import caller_of
from liasse.api.requests import JsonBody
from liasse.api.router import FOLDER, Reply, Router
from liasse.api.service import folder_of
from liasse.books.accounts import choose_account, party_accounts
from liasse.books.summary import summary_of
from liasse.documents.contents import FolderContents
from liasse.models.books import BooksSummary, PartyAccounts
from liasse.store import folders

_PARTIES: dict[int, Reply] = {200: ("Its suppliers and customers", PartyAccounts)}

router = Router()


class ChosenAccount(JsonBody):
    account: str


@router.route(
    f"GET {FOLDER}/books",
    "Sum its VAT, and say what its entries lack",
    {200: ("The summary", BooksSummary)},
    needs="reader",
)
def books(request: Request) -> BooksSummary:
    return summary_of(_contents(request))


@router.route(
    f"GET {FOLDER}/accounts", "List its parties, with their accounts", _PARTIES, needs="reader"
)
def accounts(request: Request) -> PartyAccounts:
    return party_accounts(_contents(request))


@router.route(
    f"PUT {FOLDER}/accounts/{{party}}",
    "Choose a party's account",
    _PARTIES,
    needs="editor",
    action="account-chosen",
)
def choose(request: Request, body: ChosenAccount) -> PartyAccounts:
    choose_account(contents := _contents(request), request.path_params["party"], body.account)
    return party_accounts(contents)


@router.route(
    f"DELETE {FOLDER}/accounts/{{party}}",
    "Take that choice back",
    _PARTIES,
    needs="editor",
    action="account-chosen",
)
def take_back(request: Request) -> PartyAccounts:
    choose_account(contents := _contents(request), request.path_params["party"], None)
    return party_accounts(contents)


def _contents(request: Request) -> FolderContents:
    return FolderContents.of(folders.require(folder_of(request)), caller_of(request))
