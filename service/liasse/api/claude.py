"""Routes that ask for Claude's work. They only raise flags and read state."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message

from liasse.api import inputs
from liasse.api.replies import JsonReply
from liasse.api.service import document_of, service_of
from liasse.errors import bad_request
from liasse.settings import require_claude_key
from liasse.store import critiques, documents
from liasse.store.records import Json, json_object
from liasse.store.states import current_state, existing_state

_LONGEST_TITLE = 500


async def _form_or_json(request: Request) -> Json:
    content = await inputs.small_body(request)
    if content.lstrip().startswith(b"{"):
        return json_object(content)

    async def replay() -> Message:
        return {"type": "http.request", "body": content}

    try:
        async with Request(request.scope, replay).form(max_part_size=len(content) + 1) as form:
            return dict(form)
    except (ValueError, LookupError):
        raise bad_request("The form cannot be read. Check how it is encoded.") from None


async def enqueue(request: Request) -> Response:
    service, given = service_of(request), await _form_or_json(request)
    title, content = given.get("title") or "", given.get("content")
    if given.get("action") != "analyze":
        raise bad_request("action must be analyze. Send it with content, as a form or as JSON.")
    if not (isinstance(content, str) and isinstance(title, str) and content.strip()):
        raise bad_request("content must be a text that is not empty, and title a text.")
    require_claude_key()
    content = content.replace("\r\n", "\n").replace("\r", "\n").strip()
    limit = service.settings.ai_max_chars
    truncated = len(content) > limit

    def store() -> str:
        service.admission.admit()
        heading = " ".join(title.split())[:_LONGEST_TITLE]
        return critiques.enqueue(service.data, heading, content[:limit], truncated=truncated)

    reply = {"ok": True, "job_id": await run_in_threadpool(store), "truncated": truncated}
    warning = {"warning": f"Only the first {limit} characters were kept."} if truncated else {}
    return JsonReply(reply | warning, 202)


def poll(request: Request) -> Response:
    service, job_id = service_of(request), request.query_params.get("job_id", "")
    state = critiques.state_of(service.data, job_id, service.settings.ai_keep)
    entry = state.entry
    reply: Json = {"ok": True, "status": state.status}
    reply["truncated"] = bool(state.request and state.request.source.get("truncated"))
    if state.status == "processing":
        reply["status"] = "running" if entry["stage"] == "running" else "pending"
    elif state.status == "error":
        reply |= {"error": entry["error"]["message"], "code": entry["error"]["code"]}
    else:
        reply |= {key: entry.get(key) for key in ("critique", "rewrite", "model", "usage")}
    return JsonReply(reply)


def analyze(request: Request) -> Response:
    document = document_of(request)
    require_claude_key()
    documents.analyze(document, service_of(request).admission.admit)
    if (job := current_state(document.analysis)) and job.status == "processing":
        return JsonReply(job.entry, 202)
    return JsonReply(existing_state(document, whole=True).entry)


def withdraw(request: Request) -> Response:
    documents.withdraw_analysis(document_of(request))
    return Response(status_code=204)
