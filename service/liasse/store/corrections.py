"""A person's values for a document's fields. Kept beside the original, they outlast results."""

from liasse.store.paths import Document
from liasse.store.records import Json, Record


class Corrections(Record):
    values: dict[str, str]


def _values(document: Document) -> dict[str, str]:
    stored = Corrections.load(document.corrections)
    return stored.values if stored else {}


def save(document: Document, changes: dict[str, str | None]) -> None:
    """None withdraws a correction. The caller holds the folder's lock."""
    merged = (_values(document) | changes).items()
    Corrections(values={k: v for k, v in merged if v is not None}).save(document.corrections)


def corrected(document: Document, result: Json) -> Json:
    values = _values(document)
    if not values:
        return result
    fields = dict(result.get("fields", {}))
    for name in values.keys() - {"documentType"}:
        if value := values[name]:
            place = {key: fields.get(name, {}).get(key) for key in ("page", "box")}
            fields[name] = {"value": value, "source": "user", **place}
        else:
            fields.pop(name, None)
    kind = values.get("documentType") or result.get("documentType")
    return result | {"fields": fields, "documentType": kind, "corrections": values}
