"""The shapes of requests and replies, as JSON Schema."""

from liasse.extraction.fields.field import DOCUMENT_TYPES, FIELD_NAMES
from liasse.store.paths import FOLDER_PATTERN, HASH_PATTERN
from liasse.store.records import Json

TEXT, COUNT, NUMBER, FLAG = ({"type": each} for each in ("string", "integer", "number", "boolean"))
FOLDER_HASH = {"type": "string", "pattern": f"^{FOLDER_PATTERN.pattern}$"}
FILE_HASH = {"type": "string", "pattern": f"^{HASH_PATTERN.pattern}$"}
_TIME = {"type": "string", "format": "date-time"}


def named(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def shape(optional: Json | None = None, /, **required: Json) -> Json:
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def many(items: Json) -> Json:
    return {"type": "array", "items": items}


def one_of(*values: str) -> Json:
    return {"type": "string", "enum": list(values)}


def or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


_ENTRY = {"fileHash": TEXT, "folderHash": FOLDER_HASH, "timestamp": _TIME}
_PLACE = {"page": or_null(COUNT), "box": or_null(named("Box"))}
_USAGE = shape({"inputTokens": COUNT, "outputTokens": COUNT})
_PAGE = shape(
    number=COUNT,
    method=or_null(one_of("text-layer", "tesseract", "neural", "mixed")),
    confidence=NUMBER,
    rotation=COUNT,
    start=COUNT,
    end=COUNT,
)

SCHEMAS = {
    "Problem": shape(code=TEXT, message=TEXT),
    "Refusal": shape(error=named("Problem")),
    "AiRefusal": shape(ok={"const": False}, error=TEXT, code=TEXT),
    "Box": many(NUMBER)
    | {"minItems": 4, "maxItems": 4, "description": "Left, top, right, bottom, from 0 to 1"},
    "Warning": shape(code=TEXT, message=TEXT, page=or_null(COUNT)),
    "Entity": shape(
        {"currency": or_null(TEXT)},
        **{"type": TEXT, "text": TEXT, "value": TEXT, "start": COUNT, "end": COUNT, **_PLACE},
        check=or_null(one_of("valid", "repaired", "invalid")),
    ),
    "Field": shape(value=TEXT, source=one_of("text", "embedded-xml", "claude", "user"), **_PLACE),
    "Claimed": shape(
        {"role": or_null(TEXT), "label": or_null(TEXT)}, value=TEXT, verified=FLAG, **_PLACE
    ),
    "Analysis": shape(
        summary=TEXT,
        documentType=TEXT,
        model=or_null(TEXT),
        usage=_USAGE,
        parties=many(named("Claimed")),
        dates=many(named("Claimed")),
        fields=shape(dict.fromkeys(FIELD_NAMES, named("Claimed"))),
    ),
    "Result": shape(
        {
            "text": TEXT,
            "pages": many(_PAGE),
            "entities": many(named("Entity")),
            "analysis": named("Analysis"),
            "corrections": shape(),
        },
        **_ENTRY,
        status=one_of("done"),
        formatVersion=COUNT,
        jobId=TEXT,
        fileName=TEXT,
        mimeType=TEXT,
        size=COUNT,
        language=or_null(TEXT),
        pageCount=COUNT,
        source=shape(kind=TEXT),
        options=shape(),
        timings=shape(),
        versions=shape(),
        documentType=one_of(*DOCUMENT_TYPES),
        fields=shape(dict.fromkeys(FIELD_NAMES, named("Field"))),
        warnings=many(named("Warning")),
    ),
    "Pending": shape(
        **_ENTRY,
        status=one_of("processing"),
        kind=TEXT,
        fileName=or_null(TEXT),
        stage=one_of("queued", "running", "waiting"),
        pagesDone=COUNT,
        pageCount=or_null(COUNT),
    ),
    "Failure": shape({"kind": TEXT, "url": TEXT}, **_ENTRY, fileName=TEXT, error=named("Problem")),
    "State": {"anyOf": [named("Result"), named("Pending"), named("Failure")]},
    "Accepted": shape(
        fileHash=FILE_HASH, folderHash=FOLDER_HASH, status=one_of("processing"), alreadyPending=FLAG
    ),
    "Listing": shape(
        folderHash=FOLDER_HASH,
        count=COUNT,
        hasPending=FLAG,
        results=many(named("Result")),
        pending=many(named("Pending")),
        errors=many(named("Failure")),
    ),
    "Folder": shape(
        folderHash=FOLDER_HASH, name=TEXT, analyze=FLAG, documentCount=COUNT, hasPending=FLAG
    ),
    "Check": shape(code=TEXT, message=TEXT, fileHashes=many(FILE_HASH), details=shape()),
    "Hit": shape(
        folderHash=FOLDER_HASH,
        fileHash=FILE_HASH,
        fileName=TEXT,
        page=COUNT,
        snippet=TEXT,
        marks=many(many(COUNT)),
        boxes=many(named("Box")),
    ),
    "Words": shape(
        page=COUNT,
        method=or_null(TEXT),
        rotation=COUNT,
        warnings=many(named("Warning")),
        words=many(shape(text=TEXT, box=named("Box"), confidence=NUMBER, line=COUNT)),
    ),
    "Feed": shape(
        id=TEXT,
        url=TEXT,
        title=or_null(TEXT),
        lastPolled=or_null(_TIME),
        lastError=or_null(named("Problem")),
    ),
    "Critique": shape(
        {
            "critique": TEXT,
            "rewrite": TEXT,
            "model": TEXT,
            "usage": _USAGE,
            "error": TEXT,
            "code": TEXT,
        },
        ok=FLAG,
        status=one_of("pending", "running", "done", "error"),
        truncated=FLAG,
    ),
    "Health": shape(
        status=TEXT, version=TEXT, workers=COUNT, backlog=COUNT, oldestJob=or_null(_TIME)
    ),
}
