"""What Claude is asked of a document, and the shape of its answer, from the types of paper."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema, create_model

from liasse.claude.prompts import DATA_ONLY, StrictAnswer
from liasse.extraction.papers import FIELDS, PAPER_TYPES

_FIELDS_OF_TYPES = "; ".join(
    f"{name}: {', '.join(each.fields)}" for name, each in PAPER_TYPES.items()
)
ANALYSIS_PROMPT = f"""You read documents for a notary's or an accountant's office. {DATA_ONLY}
It is one part of a document's text, which may come from OCR. Give a summary of two or three \
sentences, the document's type, its parties with their roles, its key dates, and the fields \
that its type has: {_FIELDS_OF_TYPES}. Write the summary, roles and labels in \
the document's language. Copy names and numbers as they are written; give dates as YYYY-MM-DD, \
amounts like 1234.56 with the sign that is printed, and the currency as its ISO code. For what \
the text does not state, give null, or "" in a field. Never work a value out."""


class Party(StrictAnswer):
    name: str | None
    role: str | None


class KeyDate(StrictAnswer):
    date: str | None
    label: str | None


class _Fields(BaseModel):
    """All are asked for, but an answer that leaves one out is not thrown away."""

    model_config = ConfigDict(
        json_schema_extra={"additionalProperties": False, "required": [*FIELDS]}
    )


# The API refuses a schema with more than 16 nullable values, so a field may be empty instead.
_Text = Annotated[str | None, WithJsonSchema({"type": "string"})]
_FIELDS: dict[str, Any] = dict.fromkeys(FIELDS, (_Text, Field(default_factory=str)))
_PAPER_TYPE: Any = Literal[tuple(PAPER_TYPES)]

AnalysisAnswer = create_model(
    "Analysis",
    __base__=StrictAnswer,
    summary=(str | None, ...),
    documentType=(_PAPER_TYPE, ...),
    parties=(list[Party], ...),
    dates=(list[KeyDate], ...),
    fields=(create_model("Fields", __base__=_Fields, **_FIELDS), ...),
)
