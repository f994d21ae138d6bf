"""What all models share: camelCase in JSON, and no change once made."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from pydantic.json_schema import SkipJsonSchema

FORMAT_VERSION = 1

_Value = TypeVar("_Value")

Omittable = Annotated[_Value | SkipJsonSchema[None], Field(exclude_if=lambda value: value is None)]
"""A key that is left out of the JSON, and not null, when it has no value."""

Timestamp = Annotated[str, Field(json_schema_extra={"format": "date-time"})]


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        frozen=True,
        defer_build=True,  # Each process uses only a few models, and starts sooner.
        json_schema_serialization_defaults_required=True,
    )

    def to_json(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self)


class Record(Model):
    """The content of one stored file."""

    format_version: int = FORMAT_VERSION
