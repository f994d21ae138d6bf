"""The one place that decides between the page, embedded XML, Claude and a person."""

from collections.abc import Mapping
from typing import TypeVar

from liasse.extraction.papers import FIELDS, paper_type_named
from liasse.models.analysis import Analysis
from liasse.models.fields import DOCUMENT_TYPE, Corrections, Fields, FieldSource, FieldValue
from liasse.models.result import Result, ResultSummary

AnyResult = TypeVar("AnyResult", bound=ResultSummary)

_TRUST: dict[FieldSource, int] = {"claude": 0, "text": 1, "embedded-xml": 2, "user": 3}


def resolve(*proposals: Mapping[str, FieldValue]) -> Fields:
    """For each field, the value from the most trusted source. An empty one leaves it out."""
    chosen = {}
    for name in FIELDS:
        candidates = [proposal[name] for proposal in proposals if name in proposal]
        best = max(candidates, key=lambda candidate: _TRUST[candidate.source], default=None)
        if best and best.value:
            chosen[name] = best
    return chosen


def resolve_result(
    stored: AnyResult, analysis: Analysis | None, corrections: Corrections | None
) -> AnyResult:
    """A stored result, with what Claude and people have said of it."""
    if analysis is None and corrections is None:
        return stored
    corrections = corrections or Corrections(values={})
    proposals = [stored.fields, _from_claude(analysis)]
    typed = _from_people(corrections, stored.fields)
    if chosen_type := corrections.values.get(DOCUMENT_TYPE):
        own = paper_type_named(chosen_type).fields
        proposals = [{name: each[name] for name in each if name in own} for each in proposals]
        set_aside = _typed_before_the_type(corrections) - own.keys()
        typed = {name: value for name, value in typed.items() if name not in set_aside}
    document_type, fields = chosen_type or stored.document_type, resolve(*proposals, typed)
    changes: dict[str, object] = {
        "document_type": document_type,
        "fields": fields,
        "analysis": analysis,
        "corrections": corrections.values or None,
    }
    if isinstance(stored, Result):
        resolved = {"type": document_type, "fields": fields}
        changes["papers"] = [paper.model_copy(update=resolved) for paper in stored.papers]
    return stored.model_copy(update=changes)


def _from_claude(analysis: Analysis | None) -> Fields:
    return {
        name: FieldValue(value=each.value, source="claude", page=each.page, box=each.box)
        for name, each in (analysis.fields.items() if analysis else ())
        if each.verified
    }


def _from_people(corrections: Corrections, read: Fields) -> Fields:
    typed = {}
    for name, value in corrections.values.items():
        is_as_read = name in read and read[name].value == value
        place = read[name] if is_as_read else corrections.latest(name)
        page, box = (place.page, place.box) if place else (None, None)
        typed[name] = FieldValue(value=value, source="user", page=page, box=box)
    return typed


def _typed_before_the_type(corrections: Corrections) -> set[str]:
    """Those values were meant for a paper of another type."""
    changed = [change.field for change in corrections.log]
    if DOCUMENT_TYPE not in changed:
        return set()
    changed_since = changed[::-1][: changed[::-1].index(DOCUMENT_TYPE)]
    return corrections.values.keys() - set(changed_since)
