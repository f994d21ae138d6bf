"""Query parameters and small bodies, checked."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel
from starlette.requests import Request

from liasse.errors import LiasseError
from liasse.locales import Language
from liasse.store.paths import FOLDER_PATTERN

_LONGEST_WAIT_SECONDS = 3600.0
_LARGEST_BODY = 4 * 2**20

Count = Annotated[int, Field(ge=0, lt=10**9)]
Seconds = Annotated[
    float,
    Field(ge=0, allow_inf_nan=False, description="Seconds to wait for the job to end"),
    AfterValidator(lambda seconds: min(seconds, _LONGEST_WAIT_SECONDS)),
]
# The store checks it, for every caller alike.
FolderHash = Annotated[str, Field(json_schema_extra={"pattern": f"^{FOLDER_PATTERN.pattern}$"})]


class Query(BaseModel):
    pass


class WaitQuery(Query):
    wait: Seconds = 0


class CreateQuery(Query):
    create: Annotated[bool, Field(description="Make the folder if it does not exist")] = True


class EraseQuery(Query):
    binned: Annotated[bool, Field(description="Refuse unless it is in the bin")] = False


class LanguageQuery(Query):
    lang: Language = "en"


class JsonBody(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", strict=True)


AnyQuery = TypeVar("AnyQuery", bound=Query)
AnyBody = TypeVar("AnyBody", bound=BaseModel)


def parse_query(request: Request, model: type[AnyQuery]) -> AnyQuery:
    try:
        return model.model_validate(dict(request.query_params))
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
    schema = model.model_json_schema()["properties"][name]
    if "enum" in schema:
        raise LiasseError("bad-request.choice", name=name, choices=", ".join(schema["enum"]))
    raise LiasseError(f"bad-request.{schema['type']}", name=name)


async def small_body(request: Request) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > _LARGEST_BODY:
            raise LiasseError("too-large.body")
    return bytes(content)


async def json_body(request: Request, model: type[AnyBody]) -> AnyBody:
    content = await small_body(request)
    try:
        return model.model_validate_json(content or b"{}")
    except ValidationError as error:
        first = error.errors()[0]
    raise LiasseError(
        "bad-request.json",
        keys=", ".join(field.alias or name for name, field in model.model_fields.items()),
        where=".".join(map(str, first["loc"])) or "the body",
        cause=first["msg"],
    )


async def disconnection(request: Request) -> None:
    """Returns once the caller has left. Whatever remains of the request's body is dropped."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


def preferred_language(request: Request) -> Language:
    return "fr" if request.headers.get("accept-language", "").lower().startswith("fr") else "en"
