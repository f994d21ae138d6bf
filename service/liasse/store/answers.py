"""What Claude said of a document. It was paid for, so it lies beside the original."""

from pydantic import Field

from liasse.store.outcomes import read_outcome
from liasse.store.paths import Document
from liasse.store.records import Json, Record


class Answers(Record):
    parts: dict[str, Json] = Field(default_factory=dict)
    """Each answer as it came, by the hash of the text that was sent."""
    analysis: Json | None = None


def load(document: Document) -> Answers:
    return Answers.load(document.answers) or Answers()


def paid_for(document: Document) -> dict[str, Json]:
    """The parts already answered for this file, in any folder."""
    copies = (folder.document(document.hash) for folder in document.folder.data.folders())
    return {key: part for copy in copies for key, part in load(copy).parts.items()}


def with_analysis(document: Document, result: Json) -> Json:
    if document.answers.exists() and (analysis := load(document).analysis):
        found = {
            name: {
                "value": field["value"],
                "source": "claude",
                "page": field["page"],
                "box": field["box"],
            }
            for name, field in analysis["fields"].items()
            if field["verified"]
        }
        return result | {"analysis": analysis, "fields": found | result.get("fields", {})}
    if failure := read_outcome(document.analysis, None):
        warning = {"code": "analysis-failed", "cause": failure["error"]["code"], "page": None}
        warning["message"] = f"The analysis failed. {failure['error']['message']}"
        return result | {"warnings": [*result.get("warnings", ()), warning]}
    return result
