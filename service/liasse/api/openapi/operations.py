"""Each route: what it takes and what it answers. A test holds this to the route table."""

import re

from liasse.api.openapi.schemas import (
    COUNT,
    FILE_HASH,
    FLAG,
    FOLDER_HASH,
    NUMBER,
    TEXT,
    many,
    named,
    one_of,
    or_null,
    shape,
)
from liasse.exports.style import MEDIA_TYPES
from liasse.extraction.fields.field import FIELD_NAMES
from liasse.store.records import Json

PATHS: dict[str, Json] = {}

_FOLDER = "/api/folders/{folder}"
_DOC = _FOLDER + "/files/{hash}"
_IN_PATH = {"folder": FOLDER_HASH, "hash": FILE_HASH, "number": COUNT | {"minimum": 1}}
_WAIT = {"wait": NUMBER | {"minimum": 0, "description": "Seconds to wait for the job to end"}}
_PAGING = dict.fromkeys(("limit", "offset"), COUNT | {"minimum": 0})
_LANG = {"lang": one_of("fr", "en")}
_JSON = "application/json"

Reply = tuple[str, Json | str | None]
"""What it means, then its schema, or its media type, or None for no body."""

_DONE: dict[int, Reply] = {204: ("Done", None)}
_UNCHANGED: dict[int, Reply] = {304: ("The ETag still holds", None)}
_UNREAD: dict[int, Reply] = {202: ("Still pending", named("Pending"))}
_QUEUED: dict[int, Reply] = {
    200: ("The result", named("Result")),
    202: ("A job is owed", named("Accepted")),
}


def _content(body: Json | str | None) -> Json:
    if body is None:
        return {}
    return {"content": {body: {}} if isinstance(body, str) else {_JSON: {"schema": body}}}


def _add(
    route: str,
    summary: str,
    replies: dict[int, Reply],
    query: Json | None = None,
    body: Json | None = None,
    encodings: tuple[str, ...] = (_JSON,),
) -> None:
    method, path = route.lower().split()
    refusal = named("AiRefusal" if path.startswith("/api/ai/") else "Refusal")
    everything = {str(status): reply for status, reply in replies.items()}
    everything["default"] = "A refusal, or the document's own error", refusal
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": _IN_PATH[name]}
        for name in re.findall(r"{(\w+)}", path)
    ]
    parameters += (
        {"name": name, "in": "query", "schema": each} for name, each in (query or {}).items()
    )
    operation: Json = {
        "operationId": "_".join(
            [method, *(re.findall(r"[a-z]+", path.removeprefix("/api")) or ["page"])]
        ),
        "summary": summary,
        "parameters": parameters,
        "responses": {
            status: {"description": meaning, **_content(sent)}
            for status, (meaning, sent) in everything.items()
        },
    }
    if body:
        content = {encoding: {"schema": body} for encoding in encodings}
        operation["requestBody"] = {"required": bool(body["required"]), "content": content}
    if path in {"/", "/health"}:
        operation["security"] = []
    PATHS.setdefault(path, {})[method] = operation


_add(
    "POST /api/extract",
    "Send a document to be read",
    _QUEUED,
    _WAIT,
    shape(
        {"lang": TEXT, "password": TEXT, "analyze": FLAG},
        document=TEXT | {"format": "binary"},
        folderHash=FOLDER_HASH,
    ),
    ("multipart/form-data",),
)
_add(
    f"GET {_FOLDER}/results",
    "List what is read, pending and failed",
    {200: ("The listing", named("Listing"))} | _UNCHANGED,
    {"view": one_of("full", "summary"), **_PAGING},
)
_add(
    f"GET {_FOLDER}/events",
    "Hear when a poll is worth making",
    {200: ("Hints", "text/event-stream")},
)

_add(
    f"GET {_DOC}",
    "Get a document's result",
    {200: ("The result", named("Result"))} | _UNREAD,
    _WAIT,
)
_add(f"DELETE {_DOC}", "Erase every trace of a document", _DONE)
_add(
    f"POST {_DOC}/retry",
    "Run its job again",
    _QUEUED,
    _WAIT,
    shape({"lang": TEXT, "password": TEXT}),
)
_add(f"POST {_DOC}/cancel", "Stop its job", {200: ("Its state", named("State"))})
_add(
    f"PATCH {_DOC}/fields",
    "Correct values; null withdraws a correction",
    {200: ("Its state", named("State"))},
    body=shape(dict.fromkeys((*FIELD_NAMES, "documentType"), or_null(TEXT))),
)
_add(f"GET {_DOC}/original", "Download the file as it was sent", {200: ("The file", "*/*")})
_add(f"GET {_DOC}/text", "Get its text", {200: ("The text", "text/plain")} | _UNREAD, _WAIT)
_add(
    f"GET {_DOC}/pdf",
    "Download it as a searchable PDF",
    {200: ("The PDF", "application/pdf")} | _UNREAD,
    _WAIT,
)
_add(
    f"GET {_DOC}/pages/{{number}}/image",
    "Get a page's upright image",
    {200: ("The image", "image/jpeg")} | _UNCHANGED,
    {"size": one_of("page", "thumbnail")},
)
_add(
    f"GET {_DOC}/pages/{{number}}/words",
    "Get a page's words and their boxes",
    {200: ("The words", named("Words"))},
)

_add(
    "GET /api/folders",
    "List the folders",
    {200: ("The folders", shape(folders=many(named("Folder"))))},
)
_add(
    "POST /api/folders",
    "Make a folder",
    {201: ("The folder", named("Folder"))},
    body=shape({"folderHash": FOLDER_HASH}, name=TEXT),
)
_add("POST /api/sample", "Make a folder of invented papers", {201: ("The folder", named("Folder"))})
_add(f"GET {_FOLDER}", "Get a folder", {200: ("The folder", named("Folder"))})
_add(
    f"PATCH {_FOLDER}",
    "Rename it, or have Claude analyse each new document",
    {200: ("The folder", named("Folder"))},
    body=shape({"name": TEXT, "analyze": FLAG}),
)
_add(f"DELETE {_FOLDER}", "Erase it with all its documents", _DONE)
_add(
    f"GET {_FOLDER}/checks",
    "Say what is off in it",
    {200: ("The checks", shape(checks=many(named("Check"))))},
    _LANG,
)
for _kind, _media_type in MEDIA_TYPES.items():
    _add(
        f"GET {_FOLDER}/export.{_kind}",
        f"Export it as {_kind.upper()}",
        {200: ("The file", _media_type)},
        _LANG | {"style": one_of("french", "international")},
    )
_add(
    "GET /api/search",
    "Find words, phrases and numbers",
    {200: ("The hits", shape(hits=many(named("Hit")), hasMore=FLAG))},
    {"q": TEXT, "folder": FOLDER_HASH, **_PAGING},
)

_add(
    "POST /api/fetch",
    "Download URLs into a folder",
    {
        202: (
            "Jobs are owed",
            shape(accepted=COUNT, refused=many(shape(line=COUNT, error=named("Problem")))),
        )
    },
    body=shape(folderHash=FOLDER_HASH, urls={"anyOf": [many(TEXT), TEXT]}),
)
_add(
    f"GET {_FOLDER}/feeds", "List its feeds", {200: ("The feeds", shape(feeds=many(named("Feed"))))}
)
_add(
    f"POST {_FOLDER}/feeds",
    "Subscribe to a feed",
    {201: ("The feed", named("Feed"))},
    body=shape(url=TEXT),
)
_add(f"DELETE {_FOLDER}/feeds", "Unsubscribe", _DONE, {"url": TEXT})

_add(
    "POST /api/ai/enqueue",
    "Ask Claude to critique and rewrite a text",
    {202: ("A job is owed", shape({"warning": TEXT}, ok=FLAG, job_id=TEXT, truncated=FLAG))},
    body=shape({"title": TEXT}, action=one_of("analyze"), content=TEXT),
    encodings=(_JSON, "application/x-www-form-urlencoded", "multipart/form-data"),
)
_add(
    "GET /api/ai/poll",
    "Follow a critique",
    {200: ("Its state", named("Critique"))},
    {"job_id": TEXT},
)
_add(
    f"POST {_DOC}/analysis",
    "Ask Claude to analyse a document",
    {200: ("Already analysed", named("State"))} | _UNREAD,
)
_add(f"DELETE {_DOC}/analysis", "Cancel a pending analysis", _DONE)

_add("POST /api/session", "Trade the token for a cookie", _DONE)
_add("DELETE /api/session", "Remove the cookie", _DONE)
_add(
    "GET /api/config",
    "Get the settings that the page needs",
    {200: ("The settings", shape(pollSeconds=NUMBER))},
)
_add(
    "GET /health", "Count the live workers and the backlog", {200: ("The counts", named("Health"))}
)
_add("GET /metrics", "Get figures for Prometheus", {200: ("The figures", "text/plain")})
_add("GET /openapi.json", "Get this description", {200: ("OpenAPI 3.1", shape())})
_add("GET /docs", "Read this description", {200: ("A page", "text/html")})
_add("GET /", "Open the application", {200: ("A page", "text/html")})
