"""The route by which a person corrects a document's values."""

import logging
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, create_model
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from liasse.api.router import DOCUMENT, Router
from liasse.api.service import Service, document_of, service_of
from liasse.documents.corrections import CorrectionEffects, correct
from liasse.documents.states import existing_state
from liasse.errors import LiasseError
from liasse.extraction.papers import FIELDS
from liasse.extraction.values import parse_value
from liasse.jobs import tasks
from liasse.models.base import Model
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.job import Failure
from liasse.models.result import Pending, Result
from liasse.store.paths import Document

log = logging.getLogger(__name__)

router = Router()

TypedValue = str | int | float | None


class WrappedValue(BaseModel):
    """A field in the shape that results give it."""

    value: TypedValue


if TYPE_CHECKING:
    CorrectionsBody = BaseModel
else:
    _KEYS: dict[str, Any] = dict.fromkeys(
        [*FIELDS, DOCUMENT_TYPE], (TypedValue | WrappedValue, None)
    )
    CorrectionsBody = create_model(
        "CorrectionsBody", __config__=ConfigDict(strict=True, extra="forbid"), **_KEYS
    )


@router.route(
    f"PATCH {DOCUMENT}/fields",
    "Correct values; null withdraws a correction",
    {200: ("Its state", Result | Pending | Failure)},
)
async def correct_fields(request: Request, body: CorrectionsBody) -> Model:
    document = document_of(request)
    values = {name: _parsed(name, given) for name, given in body if name in body.model_fields_set}
    effects = CorrectionEffects()
    if (await run_in_threadpool(existing_state, document)).result:
        effects = await _effects(service_of(request), document, values)
    await run_in_threadpool(correct, document, values, effects)
    return (await run_in_threadpool(existing_state, document, whole=True)).entry


def _parsed(name: str, given: TypedValue | WrappedValue) -> str | None:
    typed = given.value if isinstance(given, WrappedValue) else given
    if isinstance(typed, float):  # "1.234" would be a thousand.
        typed = f"{typed:.2f}"
    return None if typed is None else parse_value(name, str(typed))


async def _effects(
    service: Service, document: Document, values: dict[str, str | None]
) -> CorrectionEffects:
    """A correction is kept even if its pages cannot be looked at."""
    if DOCUMENT_TYPE not in values and not any(values.values()):
        return CorrectionEffects()
    try:
        return await service.page_pool.run(
            tasks.correction_effects, document, values, service.settings.spacy_model, urgent=True
        )
    except LiasseError as error:
        log.warning("correction not placed %s code=%s", document, error.code)
    except Exception:
        log.exception("correction not placed %s", document)
    return CorrectionEffects()
