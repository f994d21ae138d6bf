"""The one place that decides between the page, embedded XML, Claude and a person."""

from collections.abc import Mapping
from typing import TypeVar

from liasse.extraction.identity.validity import with_corrected_expiry
from liasse.extraction.papers import FIELDS, paper_type_named
from liasse.extraction.review import headed_by_main_paper, reviewed
from liasse.extraction.statements.corrected import BALANCES, proved_again, with_transactions
from liasse.extraction.typed_sale_rows import with_sale_rows
from liasse.models.analysis import Analysis
from liasse.models.corrections import Corrections, PaperCorrections
from liasse.models.fields import Fields, FieldSource, FieldValue, Place
from liasse.models.papers import ROW_NAMES, AnyPaper, PaperSummary, ResultPaper, main_paper
from liasse.models.result import Result, ResultSummary

AnyResult = TypeVar("AnyResult", bound=ResultSummary)

_TRUST: dict[FieldSource, int] = {"claude": 0, "text": 1, "embedded-xml": 2, "user": 3}
# Claude's value takes the place of one that the rules hold to be more likely wrong than right.
_CLAUDE_CONFIDENCE = 0.5


def resolve(*proposals: Mapping[str, FieldValue]) -> Fields:
    """For each field, the value from the most trusted source. An empty one leaves it out."""
    chosen = {}
    for name in FIELDS:
        candidates = [proposal[name] for proposal in proposals if name in proposal]
        best = max(candidates, key=lambda candidate: _TRUST[candidate.source], default=None)
        if best and best.value:
            chosen[name] = best if best.sure else best.among(*candidates)
    return chosen


def resolve_result(
    stored: AnyResult, analysis: Analysis | None, corrections: Corrections | None
) -> AnyResult:
    """A stored result, with what Claude and people have said of it."""
    if stored.papers and analysis is None and corrections is None:
        return stored
    read = stored.papers or (_whole_document(stored),)
    said = (corrections or Corrections(values={})).with_main_page(main_paper(read).first_page)
    papers = [_resolved(paper, analysis, said.of_paper(paper.first_page)) for paper in read]
    additions = {"analysis": analysis, "corrections": main_paper(papers).corrections}
    settled = {page for paper in papers if _has_settled_dates(paper) for page in paper.pages}
    warnings = [
        each
        for each in stored.warnings
        if each.code != "ambiguous-date" or each.page not in settled
    ]
    changes = headed_by_main_paper(papers) | additions | {"warnings": warnings}
    return stored.model_copy(update=changes)


def _has_settled_dates(paper: PaperSummary) -> bool:
    """A person has approved it, or has typed each of its dates."""
    sources = {field.source for name, field in paper.fields.items() if FIELDS.get(name) == "date"}
    return paper.review == "approved" or sources == {"user"}


def _whole_document(stored: ResultSummary) -> PaperSummary:
    """Of a result that an earlier release stored, or whose extraction failed."""
    return (ResultPaper if isinstance(stored, Result) else PaperSummary)(
        id=1,
        pages=list(range(1, max(1, stored.page_count) + 1)),
        type=stored.document_type,
        fields=stored.fields,
        features=stored.features,
    )


def _resolved(paper: AnyPaper, analysis: Analysis | None, said: PaperCorrections) -> AnyPaper:
    approval = said.approval
    read = approval.fields if approval else _with_claude(paper, analysis)
    typed = _from_people(said, read)
    changes: dict[str, object] = {
        "corrections": said.values or None,
        "corrected_rows": said.typed_rows or None,
        "corrected_at": said.timestamp,
    }
    if said.type:
        own = paper_type_named(said.type).fields
        read = read if approval else {name: read[name] for name in read if name in own}
        typed = {name: typed[name] for name in typed if name in own or name not in said.before_type}
        changes |= {"type": said.type, "type_confidence": 1.0}
    changes["fields"] = resolve(typed, read)
    if isinstance(paper, ResultPaper):
        for name in ROW_NAMES:
            changes[name] = getattr(said if name in said.typed_rows else approval or paper, name)
    paper = paper.model_copy(update=changes)
    paper = with_sale_rows(with_sale_rows(paper, approval) if approval else paper, said)
    if paper.type == "identity" and "expiryDate" in typed:
        paper = with_corrected_expiry(paper)
    if said.transactions is not None:
        paper = with_transactions(paper, said.transactions)
    elif approval and paper.features.ledger:
        paper = with_transactions(paper, approval.transactions)
    if approval:
        return paper.model_copy(update={"review": "approved", "doubts": []})
    if said.transactions is not None or not typed.keys().isdisjoint(BALANCES):
        paper = proved_again(paper)
    paper = reviewed(paper)
    return paper.model_copy(update={"review": "to-check"}) if said.is_queried else paper


def _with_claude(paper: PaperSummary, analysis: Analysis | None) -> Fields:
    """It has a say on what is not sure, and never makes a value sure."""
    fields = dict(paper.fields)
    answers = (analysis.papers or [analysis.fields]) if analysis else []
    for name, given in (each for answer in answers for each in answer.items()):
        read = fields.get(name)
        if not given.verified or given.page not in paper.pages or (read and read.sure):
            continue
        proposed = FieldValue(
            value=given.value,
            source="claude",
            page=given.page,
            box=given.box,
            confidence=_CLAUDE_CONFIDENCE,
        )
        if read and read.value == given.value:
            fields[name] = read.model_copy(update={"reasons": [*read.reasons, "claude-agrees"]})
        elif read and not 0 < read.confidence < _CLAUDE_CONFIDENCE:  # 0 was never rated.
            fields[name] = read.among(proposed)
        else:
            fields[name] = proposed.among(read)
    return fields


def _from_people(said: PaperCorrections, read: Fields) -> Fields:
    typed = {}
    for name, value in said.values.items():
        as_read = read[name] if name in read and read[name].value == value else Place()
        place = said.places.get(name) or as_read
        typed[name] = FieldValue(
            value=value,
            source="user",
            page=place.page,
            box=place.box,
            sure=True,
            confidence=1,
            reasons=["corrected"],
        )
    return typed
