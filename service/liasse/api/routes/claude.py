"""Routes that ask for Claude's work. They only enqueue jobs and read state."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, Field
from pydantic_core import from_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message

from liasse.api.access import confirm
from liasse.api.auth import caller_of
from liasse.api.requests import Query, preferred_language, small_body
from liasse.api.responses import ModelResponse
from liasse.api.router import DOCUMENT, DONE, JSON, Body, Router
from liasse.api.service import document_of, service_of
from liasse.api.threads import run_for_folder
from liasse.documents.analysis import cancel_analysis, request_analysis
from liasse.documents.states import existing_state
from liasse.errors import LiasseError
from liasse.jobs.handlers.critique import (
    CritiqueArguments,
    CritiqueOutput,
    critique_state,
    enqueue_critique,
)
from liasse.locales import translate
from liasse.models.analysis import Usage
from liasse.models.base import Model, Omittable
from liasse.models.job import Failure, JobOutput
from liasse.models.result import Pending, Result
from liasse.queue.states import job_state
from liasse.settings import require_claude_key

_LONGEST_TITLE = 500

router = Router()


class CritiqueForm(BaseModel):
    action: Literal["analyze"]
    content: str
    title: str | None = None


class CritiqueAccepted(Model):
    ok: bool = True
    job_id: str = Field(alias="job_id")
    truncated: bool
    warning: Omittable[str] = None


class CritiqueQuery(Query):
    job_id: str = ""


class CritiqueState(Model):
    ok: bool = True
    status: Literal["pending", "running", "done", "error"]
    truncated: bool
    critique: Omittable[str] = None
    rewrite: Omittable[str] = None
    model: Omittable[str] = None
    usage: Omittable[Usage] = None
    error: Omittable[str] = None
    code: Omittable[str] = None


async def _form_or_json(request: Request) -> Mapping[str, object]:
    content = await small_body(request)

    async def replay() -> Message:
        return {"type": "http.request", "body": content}

    try:
        if content.lstrip().startswith(b"{"):
            return dict(from_json(content))
        async with Request(request.scope, replay).form(max_part_size=len(content) + 1) as form:
            return dict(form)
    except (ValueError, LookupError):
        raise LiasseError("bad-request.form") from None


@router.route(
    "POST /api/ai/enqueue",
    "Ask Claude to critique and rewrite a text",
    {202: ("A job is owed", CritiqueAccepted)},
    needs="signed-in",
    reads=Body(CritiqueForm, (JSON, "application/x-www-form-urlencoded", "multipart/form-data")),
)
async def enqueue(request: Request) -> CritiqueAccepted:
    service, given = service_of(request), await _form_or_json(request)
    confirm(request)
    title, content = given.get("title") or "", given.get("content")
    if given.get("action") != "analyze":
        raise LiasseError("bad-request.action")
    if not (isinstance(content, str) and isinstance(title, str) and content.strip()):
        raise LiasseError("bad-request.content")
    require_claude_key()
    content = content.replace("\r\n", "\n").replace("\r", "\n").strip()
    limit = service.settings.ai_max_chars
    arguments = CritiqueArguments(
        title=" ".join(title.split())[:_LONGEST_TITLE],
        content=content[:limit],
        truncated=len(content) > limit,
        user_id=caller_of(request).user_id,
    )
    await run_in_threadpool(service.admission.admit)
    warning = translate("warning.truncated.summary", preferred_language(request), limit=limit)
    return CritiqueAccepted(
        job_id=await run_for_folder(
            service.data.critiques.hash, enqueue_critique, service.data, arguments
        ),
        truncated=arguments.truncated,
        warning=warning if arguments.truncated else None,
    )


@router.route(
    "GET /api/ai/poll", "Follow a critique", {200: ("Its state", CritiqueState)}, needs="signed-in"
)
def poll(request: Request, query: CritiqueQuery) -> CritiqueState:
    service = service_of(request)
    state = critique_state(
        service.data, query.job_id, caller_of(request).user_id, service.settings.ai_keep
    )
    truncated = bool(state.job and state.job.arguments(CritiqueArguments).truncated)
    match state.entry:
        case JobOutput() as output:
            content = dict(output.content(CritiqueOutput))
            return CritiqueState(status="done", truncated=truncated, **content)
        case Failure(error=error):
            return CritiqueState(
                status="error", truncated=truncated, error=error.message, code=error.code
            )
        case Pending(stage="running"):
            return CritiqueState(status="running", truncated=truncated)
    return CritiqueState(status="pending", truncated=truncated)


@router.route(
    f"POST {DOCUMENT}/analysis",
    "Ask Claude to analyse a document",
    {200: ("Already analysed", Result | Pending | Failure), 202: ("A job is owed", Pending)},
    needs="editor",
    action="analysed",
)
def analyze(request: Request) -> Response:
    document = document_of(request)
    require_claude_key()
    request_analysis(document, service_of(request).admission.admit)
    if (state := job_state(document.analysis_job)) and isinstance(state.entry, Pending):
        return ModelResponse(state.entry, 202)
    return ModelResponse(existing_state(document, whole=True).entry)


@router.route(
    f"DELETE {DOCUMENT}/analysis",
    "Cancel a pending analysis",
    DONE,
    needs="editor",
    action="cancelled",
)
def cancel(request: Request) -> None:
    cancel_analysis(document_of(request))
