"""Query parameters and small bodies, checked."""

import math
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel
from starlette.requests import Request

from liasse.errors import LiasseError, bad_request

_LONGEST_WAIT_SECONDS = 3600.0
_LARGEST_BODY = 4 * 2**20


class Body(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", strict=True)


Shape = TypeVar("Shape", bound=BaseModel)


async def small_body(request: Request) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > _LARGEST_BODY:
            raise LiasseError("too-large", "The body is over 4 MiB. Send less at a time.")
    return bytes(content)


async def json_body(request: Request, shape: type[Shape]) -> Shape:
    content = await small_body(request)
    try:
        return shape.model_validate_json(content or b"{}")
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the body"
        keys = ", ".join(to_camel(name) for name in shape.model_fields if name != "root")
        raise bad_request(
            f"Send a JSON object ({keys or 'names and values'}). In {where}: {first['msg']}."
        ) from None


def wait_seconds(request: Request) -> float:
    try:
        seconds = float(request.query_params.get("wait", 0))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise bad_request("wait must be a number of seconds, such as wait=30.")
    return min(seconds, _LONGEST_WAIT_SECONDS)


def count(request: Request, name: str) -> int | None:
    written = request.query_params.get(name)
    if written is None:
        return None
    if not (written.isascii() and written.isdigit() and len(written) < 10):
        raise bad_request(f"{name} must be a whole number from 0 to 999999999.")
    return int(written)


def choice(request: Request, name: str, *allowed: str) -> str:
    """One of `allowed`, the first by default."""
    written = request.query_params.get(name, allowed[0])
    if written not in allowed:
        raise bad_request(f"{name} must be one of: {', '.join(allowed)}.")
    return written
