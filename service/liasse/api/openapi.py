"""The OpenAPI document, made from the routes' declarations and their models."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue

from liasse import __version__
from liasse.api.examples import EXAMPLES
from liasse.api.responses import AI_PREFIX, AiErrorReply, ErrorReply
from liasse.api.router import JSON, Endpoint, Reply
from liasse.extraction.papers import FIELDS, PAPER_TYPES
from liasse.extraction.review import released_name
from liasse.store.paths import FOLDER_PATTERN, HASH_PATTERN

_PATH_PARAMETERS = {
    "item": {"type": "string"},
    "name": {"type": "string"},
    "token": {"type": "string"},
    "folder": {"type": "string", "pattern": f"^{FOLDER_PATTERN.pattern}$"},
    "hash": {"type": "string", "pattern": f"^{HASH_PATTERN.pattern}$"},
    "party": {"type": "string"},
    "line": {"type": "string"},
    "check": {"type": "string"},
    "id": {"type": "integer", "minimum": 1},
    "number": {"type": "integer", "minimum": 1},
}

_Schemas = dict[tuple[Any, JsonSchemaMode], JsonSchemaValue]


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:  # noqa: ARG002
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:  # noqa: ARG002
        return value


def openapi_document(endpoints: Sequence[Endpoint]) -> JsonSchemaValue:
    schemas, components = _schemas_of(endpoints)
    paths: dict[str, JsonSchemaValue] = {}
    for endpoint in endpoints:
        path = endpoint.path.replace(":int}", "}")
        paths.setdefault(path, {})[endpoint.method.lower()] = _operation(endpoint, path, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Liasse",
            "version": __version__,
            "description": "Send a document, then poll its folder until hasPending is false. "
            "If the server has a token or accounts, send it, or a personal one, as a bearer token.",
            "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
        },
        "tags": [{"name": name} for name in dict.fromkeys(map(_tag, endpoints))],
        "paths": paths,
        "security": [{"token": []}, {}],
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _schemas_of(endpoints: Sequence[Endpoint]) -> tuple[_Schemas, JsonSchemaValue]:
    models: dict[tuple[Any, JsonSchemaMode], None] = {}
    for endpoint in endpoints:
        if endpoint.body:
            models[endpoint.body.model, "validation"] = None
        for _, content in _replies(endpoint).values():
            if content and not isinstance(content, str):
                models[content, "serialization"] = None
    schemas, definitions = TypeAdapter.json_schemas(
        [(model, mode, TypeAdapter(model)) for model, mode in models],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Generator,
    )
    components = _tuples_as_arrays(definitions["$defs"])
    # The models lie below `extraction/papers/`, and cannot name what it declares.
    components["PaperTypeName"]["enum"] = list(PAPER_TYPES)
    components["DocumentType"]["enum"] = list(dict.fromkeys(map(released_name, PAPER_TYPES)))
    for fields in (components["Fields"], components["ClaudeFields"]):
        fields["properties"] = dict.fromkeys(FIELDS, fields["additionalProperties"])
    for name, example in EXAMPLES.items():
        components[name]["examples"] = [example]
    return schemas, components


def _tuples_as_arrays(schema: Any) -> Any:
    """Few generators of clients know `prefixItems`, and our tuples hold one type each."""
    if isinstance(schema, list):
        return [_tuples_as_arrays(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")[0]
    return {key: _tuples_as_arrays(value) for key, value in schema.items()}


def _replies(endpoint: Endpoint) -> dict[str, Reply]:
    error = AiErrorReply if endpoint.path.startswith(AI_PREFIX) else ErrorReply
    declared = {str(status): reply for status, reply in endpoint.replies.items()}
    return declared | {"default": ("A refusal, or the document's own error", error)}


def _tag(endpoint: Endpoint) -> str:
    """Routes are grouped as their modules are."""
    return endpoint.handler.__module__.rpartition(".")[2].capitalize()


def _operation(endpoint: Endpoint, path: str, schemas: _Schemas) -> JsonSchemaValue:
    words = re.findall(r"[a-z]+", path.removeprefix("/api")) or ["page"]
    operation: JsonSchemaValue = {
        "operationId": "_".join([endpoint.method.lower(), *words]),
        "summary": endpoint.summary,
        "tags": [_tag(endpoint)],
        "x-needs": endpoint.needs,
        "parameters": _parameters(endpoint, path),
        "responses": {
            status: _response(reply, schemas) for status, reply in _replies(endpoint).items()
        },
    }
    if body := endpoint.body:
        schema = schemas[body.model, "validation"]
        operation["requestBody"] = {
            "required": any(field.is_required() for field in body.model.model_fields.values()),
            "content": {media_type: {"schema": schema} for media_type in body.media_types},
        }
    if endpoint.needs == "anyone":
        operation["security"] = []
    return operation


def _parameters(endpoint: Endpoint, path: str) -> list[JsonSchemaValue]:
    parameters: list[JsonSchemaValue] = [
        {"name": name, "in": "path", "required": True, "schema": _PATH_PARAMETERS[name]}
        for name in re.findall(r"{(\w+)}", path)
    ]
    if endpoint.query:
        query = endpoint.query.model_json_schema(schema_generator=_Generator)
        for name, schema in query["properties"].items():
            parameters.append({"name": name, "in": "query", "schema": schema})
    return parameters


def _response(reply: Reply, schemas: _Schemas) -> JsonSchemaValue:
    meaning, content = reply
    if content is None:
        return {"description": meaning}
    if isinstance(content, str):
        described = {"schema": {"type": "object"}} if content == JSON else {}
        return {"description": meaning, "content": {content: described}}
    return {
        "description": meaning,
        "content": {JSON: {"schema": schemas[content, "serialization"]}},
    }
