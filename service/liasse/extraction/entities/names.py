"""People and organisations, only where a title, a legal form or a set phrase points to them."""

import re
from collections.abc import Iterator

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.proper_names import CAPITAL, PARTICLES, PROPER_NAME, WORD
from liasse.extraction.folding import fold
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript
from liasse.extraction.vocabulary import Term

_AFTER_TITLE = LazyPattern(rf"[.,)]?[ \n]((?:(?:{CAPITAL}\.-?){{1,2}} ?|de |d['’])?{PROPER_NAME})")
_NEXT_LINE = LazyPattern(rf"\n{WORD}(?: {WORD})?(?=,| demeurant| née? |(?<=[A-Z]{{2}})\.)")
_BEFORE_CUE = LazyPattern(rf"\b({WORD}(?: {WORD}){{1,3}}),?[ \n]\Z")
_FIRM_WORD = rf"(?:{CAPITAL}|\d)[\w'’.&+-]{{0,30}}+"
_LINK = r"(?:(?:&|et|and|und|de|du|des|la|of) |[dl]['’])"
_FIRM = rf"{_FIRM_WORD}(?: {_LINK}{{0,2}}\(?{_FIRM_WORD}\)?){{0,5}}"
_FIRM_BEFORE = LazyPattern(rf"(?<![\w.-]){_FIRM},? \Z")
_FIRM_AFTER = LazyPattern(rf"\.? [«\"“]? ?({_FIRM})")
_SHORT_LEAD = LazyPattern(rf"(?:{CAPITAL}|\d)(?:[^\s:,;]{{0,30}} ){{1,3}}")
_NOT_IN_A_NAME = frozenset(
    {"role", "title", "heading", "phone", "siret", "siren", "iban", "no", "date", "invoice"}
    | {"registration", "legal-form", "after-name", "before-place", "tax", "total", "vat-id", "nir"}
)
_NOT_IN_A_FIRM = _NOT_IN_A_NAME - {"role", "title", "total", "tax"}
_NOT_INSIDE_A_FIRM = _NOT_IN_A_FIRM - {"heading"} | {"company"}
_LOWER_CASE_FORMS = frozenset({"inc", "ltd", "plc", "bhd", "lda", "oy", "e.k", "e.v", "gbr", "aps"})
_NOT_LAST = frozenset({*PARTICLES, "et", "and"})
_PROSE_LINE = 55


def find_organizations(transcript: Transcript) -> Iterator[Entity]:
    text = transcript.text
    for term in (*transcript.terms("legal-form"), *transcript.terms("company")):
        form, cell = text[term.start : term.end], transcript.cell_at(term.start)
        is_form = "legal-form" in term.meanings
        looks_like_one = form.isupper() or (len(form) > 3 and form[0].isupper())
        if is_form and not (looks_like_one or form.lower() in _LOWER_CASE_FORMS):
            continue
        end = term.end + ("." in form and text[term.end : term.end + 1] == ".")
        start = _firm_start(transcript, cell.start, term) if is_form else None
        if start is not None:
            yield Entity("organization", start, end, text[start:end])
        elif after := _FIRM_AFTER.match(text, term.end):
            end = _cut(transcript, *after.span(1), _NOT_IN_A_FIRM)
            ends_sentence = not is_form and after[0][0] == "."
            start = term.start if form[0].isupper() else after.start(1)
            if end > after.start(1) + 1 and not after[1][0].isdigit() and not ends_sentence:
                yield Entity(
                    "organization",
                    start,
                    end,
                    " ".join(re.sub('[«"“]', "", text[start:end]).split()),
                )


def _firm_start(transcript: Transcript, cell_start: int, form: Term) -> int | None:
    text = transcript.text
    if _SHORT_LEAD.fullmatch(text, cell_start, form.start) and not _is_sentence(
        transcript, cell_start, form
    ):
        start = cell_start
    elif before := _FIRM_BEFORE.search(text, max(cell_start, form.start - 90), form.start):
        start = before.start()
    else:
        return None
    for term in transcript.terms_in(start, form.start):
        # "Web" or "Contact" is a heading before a name, and only a word inside one.
        stops = _NOT_IN_A_FIRM if term.start == start else _NOT_INSIDE_A_FIRM
        if term.meanings & stops:
            start = term.end + 1
    name = text[start : form.start].strip(" ,")
    is_generic = " " not in name and "company" in transcript.meanings_in(start, form.start)
    is_name = sum(map(str.isalpha, name)) > 1 and fold(name) not in PARTICLES and not is_generic
    return start if is_name and name[0].isalnum() and not name[0].islower() else None


def _is_sentence(transcript: Transcript, cell_start: int, form: Term) -> bool:
    """A short cell is a name even in lower case, as in a letterhead; prose is not."""
    follows = transcript.text[form.end : form.end + 3].lstrip(". ")[:1]
    cues = transcript.meanings_in(cell_start, form.start) & {"company", "seller", "holder", "role"}
    return follows.islower() or follows == "," or bool(cues)


def _cut(transcript: Transcript, start: int, end: int, stops: frozenset[str]) -> int:
    """Where a name ends: before the first word that cannot be part of it."""
    terms = transcript.terms_in(start, end)
    end = next((t.start for t in terms if t.meanings & stops and t.end - t.start > 1), end)
    words = transcript.text[start:end].rstrip(" .-").split(" ")
    while words and fold(words[-1]) in _NOT_LAST:
        words.pop()
    return start + len(" ".join(words))


def find_people(transcript: Transcript) -> Iterator[Entity]:
    text = transcript.text
    for term in transcript.terms("title"):
        title, name = text[term.start : term.end], _AFTER_TITLE.match(text, term.end)
        if not name or not _is_title(transcript, term, name[0][0]):
            continue
        cell, end = transcript.cell_at(term.start), name.end()
        in_prose = cell.end - cell.start > _PROSE_LINE
        if in_prose and (more := _NEXT_LINE.match(text, end)):
            end = more.end()
        if in_prose or ("\n" not in name[0] and (name[0][0] != "," or len(title) > 8)):
            yield from _person(transcript, name.start(1), end)
    for term in transcript.terms("after-name"):
        name = _BEFORE_CUE.search(text, max(0, term.start - 80), term.start)
        if name and not transcript.meanings_in(*name.span(1)) & _NOT_IN_A_NAME:
            yield from _person(transcript, *name.span(1))


def _is_title(transcript: Transcript, term: Term, follows: str) -> bool:
    title = transcript.text[term.start : term.end]
    before = transcript.text[max(0, term.start - 2) : term.start]
    if len(title) > 4:
        return follows not in ".," or title.lower().startswith("soussign")
    if re.search(r"\d ?\Z|[\w.(/-]\Z", before) or title[0].islower() or title in {"ME", "MS", "DR"}:
        return False
    return follows == "." if title == "M" else follows in ". \n"


def _person(transcript: Transcript, start: int, end: int) -> Iterator[Entity]:
    end = _cut(transcript, start, end, _NOT_IN_A_NAME)
    name = " ".join(transcript.text[start:end].split())
    if re.search(r"[^\W\d]{2}", name):
        yield Entity("person", start, end, name)
