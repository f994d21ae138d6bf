"""A route is declared once, on its handler. Its parsing and its OpenAPI entry follow from that."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import UnionType
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from liasse.api.access import Needs, admit, admit_to, confirm
from liasse.api.recording import RouteAction, record_route
from liasse.api.requests import Query, json_body, parse_query
from liasse.api.responses import ModelResponse
from liasse.api.service import document_of
from liasse.api.threads import run_for_folder
from liasse.documents.states import require_document
from liasse.errors import LiasseError
from liasse.jobs.pool.page_process import TaskError
from liasse.models.base import Model

FOLDER = "/api/folders/{folder}"
DOCUMENT = FOLDER + "/files/{hash}"
JSON = "application/json"

Handler = TypeVar("Handler", bound=Callable[..., object])

Reply = tuple[str, type[Model] | UnionType | str | None]
"""What it means, then its model, or its media type, or None for no body."""

DONE: dict[int, Reply] = {204: ("Done", None)}
UNCHANGED: dict[int, Reply] = {304: ("The ETag still holds", None)}


class _ShortInteger(IntegerConvertor):
    regex = "[0-9]{1,100}"  # Python refuses to read one of thousands of digits.


register_url_convertor("int", _ShortInteger())


@dataclass(frozen=True)
class Body:
    model: type[BaseModel]
    media_types: tuple[str, ...] = (JSON,)


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    summary: str
    replies: Mapping[int, Reply]
    handler: Callable[..., object]
    query: type[Query] | None
    body: Body | None
    parses_body: bool
    needs: Needs
    action: RouteAction | None

    def route(self) -> Route:
        return Route(self.path, self._respond, methods=[self.method])

    async def _respond(self, request: Request) -> Response:
        admit(request, self.needs)
        arguments: dict[str, object] = {}
        if self.query:
            arguments["query"] = parse_query(request, self.query)
            if folder_hash := getattr(arguments["query"], "folder", None):
                admit_to(request, folder_hash, "reader")
        if self.body and self.parses_body:
            arguments["body"] = await json_body(request, self.body.model)
            if folder_hash := getattr(arguments["body"], "folder_hash", None):
                admit_to(request, folder_hash, "editor")
            else:
                confirm(request)  # A body can be made to take hours.
        try:
            answer = await self._call(request, arguments)
        except (LiasseError, TaskError, FileNotFoundError):
            if self.method == "GET" and self.path.startswith(DOCUMENT):
                # An erasure meanwhile can make it fail in any way, and is then the true cause.
                document = document_of(request)
                await run_for_folder(document.folder.hash, require_document, document)
            raise
        response = answer if isinstance(answer, Response) else self._response_for(answer)
        if self.action:
            await record_route(request, self.action, response.status_code)
        return response

    def _response_for(self, answer: Model | None) -> Response:
        status = next(iter(self.replies))
        return ModelResponse(answer, status) if answer else Response(status_code=status)

    async def _call(self, request: Request, arguments: dict[str, object]) -> Any:
        if inspect.iscoroutinefunction(self.handler):
            return await self.handler(request, **arguments)
        if folder_hash := request.path_params.get("folder"):
            return await run_for_folder(folder_hash, self.handler, request, **arguments)
        return await run_in_threadpool(self.handler, request, **arguments)


class Router:
    def __init__(self) -> None:
        self.endpoints: list[Endpoint] = []

    def route(
        self,
        address: str,
        summary: str,
        replies: Mapping[int, Reply],
        *,
        needs: Needs,
        action: RouteAction | None = None,
        reads: Body | None = None,
    ) -> Callable[[Handler], Handler]:
        """`address` is a method and a path.

        `needs` is asked of the caller in the path's folder. Besides, they must read a query's
        `folder`, and edit a body's `folder_hash`.

        `action` goes in the history once it has succeeded. To get anything of a folder is to read
        it, unless the route says otherwise.

        A handler's `query` and `body` arguments are parsed by their annotations; `reads` describes
        a body that it reads by itself. A model or None that it returns has the first status of
        `replies`. A handler that is not async runs in a thread.
        """
        method, path = address.split()
        is_reading = method == "GET" and path.startswith(FOLDER)

        def declare(handler: Handler) -> Handler:
            hints = get_type_hints(handler)
            endpoint = Endpoint(
                method,
                path,
                summary,
                replies,
                handler,
                query=hints.get("query"),
                body=Body(hints["body"]) if "body" in hints else reads,
                parses_body="body" in hints,
                needs=needs,
                action=action or ("read" if is_reading else None),
            )
            self.endpoints.append(endpoint)
            return handler

        return declare
