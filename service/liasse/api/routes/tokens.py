"""Routes for one's own API tokens."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from liasse.api.own_account import own_account, own_account_with
from liasse.api.requests import JsonBody
from liasse.api.router import DONE, Router
from liasse.api.service import service_of
from liasse.models.base import Model, Timestamp
from liasse.store import tokens

router = Router()


class NewToken(JsonBody):
    label: str
    password: str


class TokenEntry(Model):
    id: str
    label: str
    timestamp: Timestamp


class IssuedToken(TokenEntry):
    token: str
    """It is shown only this once."""


class TokenList(Model):
    tokens: list[TokenEntry]


@router.route(
    "GET /api/tokens", "List my tokens", {200: ("The tokens", TokenList)}, needs="signed-in"
)
def list_all(request: Request) -> TokenList:
    return TokenList(tokens=[TokenEntry(**dict(each)) for each in own_account(request).tokens])


@router.route(
    "POST /api/tokens",
    "Make a token that acts as me",
    {201: ("The token", IssuedToken)},
    needs="signed-in",
)
async def issue(request: Request, body: NewToken) -> IssuedToken:
    data, user = service_of(request).data, await own_account_with(request, body.password)
    token, secret = await run_in_threadpool(tokens.issue, data, user, body.label)
    return IssuedToken(**dict(token), token=secret)


@router.route("DELETE /api/tokens/{token}", "Revoke one, by its id", DONE, needs="signed-in")
def revoke(request: Request) -> None:
    tokens.revoke(service_of(request).data, own_account(request), request.path_params["token"])
