"""The little that the folder's checks need of a document, so that they never load its text."""

import re
import zlib
from itertools import combinations
from typing import Any

from liasse.extraction.entities.amounts import format_amount
from liasse.extraction.entities.entity import of_type
from liasse.extraction.entities.find import FoundEntities
from liasse.extraction.fields.form import Form
from liasse.extraction.fields.number_and_dates import date_label
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.transcript import Transcript

_SKETCH_SIZE = 48
_FEWEST_MARKS = 10
# Below this, a number that fails is more likely misread than miswritten.
_SURE = 0.8
_MOST_LISTED = 20


def features_of(transcript: Transcript, found: FoundEntities, form: Form) -> dict[str, Any]:
    invalid = (
        (each.type, each.value)
        for each in found.entities
        if each.check == "invalid" and transcript.confidence(each.start, each.end) >= _SURE
    )
    facts = of_type(found.entities, "date", "amount", "iban", "mrz", "nir", "person")
    return {
        "accounts": sorted({each.value for each in form.accounts if each.check != "invalid"})[
            :_MOST_LISTED
        ],
        "invalid": list(dict.fromkeys(invalid))[:_MOST_LISTED],
        "expiry": _expiry(transcript, found, form),
        "allowances": _allowances(transcript, found, form),
        "pageSays": form.differences,
        "facts": _hash(" ".join(sorted({alphanumeric(each.value) for each in facts}))),
        "sketch": _sketch(transcript.text),
        "length": len(transcript.text),
    }


def _expiry(transcript: Transcript, found: FoundEntities, form: Form) -> str | None:
    dates = [zone.details.get("expiryDate") for zone in of_type(found.entities, "mrz")]
    if not any(dates) and form.kind == "identity":
        printed = of_type(found.entities, "date")
        dates = [each.value for each in printed if "expiry" in date_label(transcript, each)]
    return min(filter(None, dates), default=None)


def _allowances(transcript: Transcript, found: FoundEntities, form: Form) -> list[str] | None:
    """What may rightly stand between net plus tax and the total; None if there is no telling."""
    totals = form.totals
    if "total" in form.fields and form.fields["total"].source == "embedded-xml":
        return []
    three = [each for each in (totals.net, totals.tax, totals.total) if each]
    if not totals.should_add_up or any(transcript.confidence(*each[:2]) < _SURE for each in three):
        return None
    first, last = min(three).start, max(three).start
    between = [each for each in found.figures if first < each.start < last and each not in three]
    named = [each.figure for each in form.sums if each.role in {"adjustment", "rounding", "paid"}]
    values = sorted({abs(each.value) for each in [*between, *named] if not each.is_whole})[:8]
    pairs = [each for a, b in combinations(values, 2) for each in (b + a, b - a)]
    return [
        format_amount(value)
        for value in {*values, *pairs, *([sum(values[1:], values[0])] if values else [])}
    ]


def _hash(text: str) -> str:
    return f"{zlib.crc32(text.encode()) >> 8:06x}"


def _sketch(text: str) -> str:
    """The smallest hashes of the names and numbers: they tell two copies of one form apart."""
    words = set(re.findall(r"[^\W_]{2,}", " ".join(set(text.split()))))
    marks = {word for word in words if not word.islower()}
    hashes = {_hash(fold(word)) for word in (marks if len(marks) >= _FEWEST_MARKS else words)}
    return " ".join(sorted(hashes)[:_SKETCH_SIZE])
