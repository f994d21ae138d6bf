"""Correcting a document's values."""

from contextlib import suppress
from dataclasses import dataclass, field

from liasse import clock
from liasse.documents.states import existing_state_under_lock
from liasse.documents.submit import retry_extraction
from liasse.errors import LiasseError
from liasse.models.fields import DOCUMENT_TYPE, Correction, Place
from liasse.models.result import Result, ResultSummary
from liasse.store.corrections import append_corrections
from liasse.store.outcomes import read_result, write_result
from liasse.store.paths import Document


@dataclass(frozen=True)
class CorrectionEffects:
    """What the saved pages have to say about some corrections."""

    places: dict[str, Place] = field(default_factory=dict)
    result: Result | None = None
    """With the fields of the corrected type."""


def correct(document: Document, values: dict[str, str | None], effects: CorrectionEffects) -> None:
    """None withdraws a correction."""
    with document.folder.changing():
        state, _ = existing_state_under_lock(document)
        now = clock.timestamp()
        changes = [
            Correction(
                timestamp=now,
                field=name,
                old=_shown_value(state.result, name),
                new=value,
                **dict(effects.places.get(name, Place())),
            )
            # The type first, since it sets aside the values that were typed before it.
            for name, value in sorted(values.items(), key=lambda item: item[0] != DOCUMENT_TYPE)
        ]
        append_corrections(document, changes)
        stored = read_result(document.job)
        if stored and effects.result and effects.result.job_id == stored.job_id:
            write_result(document.job, effects.result)
            return
    if stored and DOCUMENT_TYPE in values:  # The fields could not be found just now.
        with suppress(LiasseError):
            retry_extraction(document)


def _shown_value(result: ResultSummary | None, name: str) -> str | None:
    if result is None:
        return None
    return result.document_type if name == DOCUMENT_TYPE else result.value(name) or None
