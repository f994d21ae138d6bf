"""Which papers need a look, and what a result says of its papers as a whole."""

from collections.abc import Sequence

from liasse.extraction.papers import PAPER_TYPES, paper_type_named
from liasse.models.papers import AnyPaper, PaperSummary, main_paper
from liasse.models.sale import Role

_TYPE_IS_SURE_FROM = 0.9
# A wrong one of these costs money, whether or not the paper must have it.
_NEVER_LEFT_UNSURE = frozenset({"amount", "currency", "iban"})


def reviewed(paper: AnyPaper) -> AnyPaper:
    doubts = _doubts(paper)
    return paper.model_copy(update={"doubts": doubts, "review": "to-check" if doubts else "sure"})


def _doubts(paper: PaperSummary) -> list[str]:
    paper_type = paper_type_named(paper.type)
    doubts = ["type"] if paper.type_confidence < _TYPE_IS_SURE_FROM else []
    for name, value_type in paper_type.fields.items():
        is_main = name in paper_type.main_fields
        if field := paper.fields.get(name):
            is_doubtful = not field.sure and (is_main or value_type in _NEVER_LEFT_UNSURE)
        else:  # A person may have said that there is none.
            is_doubtful = is_main and not paper.is_corrected(name)
        if is_doubtful:
            doubts.append(name)
    if not _has_its_parties(paper, paper_type.main_roles):
        doubts.append("parties")
    return doubts


def _has_its_parties(paper: PaperSummary, roles: tuple[Role, ...]) -> bool:
    """A name with no given names, or no birth beside others that have one, was likely misread."""
    people = [each for each in paper.parties if each.role in roles and not each.legal_form]
    return "parties" in (paper.corrected_rows or ()) or (
        {each.role for each in paper.parties} >= set(roles)
        and all(each.given_names for each in people)
        and len({bool(each.birth_date) for each in people}) < 2
    )


def released_name(paper_type: str) -> str:
    """What `documentType` calls it."""
    return (paper_type in PAPER_TYPES and PAPER_TYPES[paper_type].released_as) or paper_type


def headed_by_main_paper(papers: Sequence[PaperSummary]) -> dict[str, object]:
    """The keys of a result that follow from its papers."""
    main = main_paper(papers)
    return {
        "papers": tuple(papers),
        "document_type": released_name(main.type),
        "fields": main.fields,
        "features": main.features,
    }
