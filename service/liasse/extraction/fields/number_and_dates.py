"""A document's own number and dates, among all those that it cites."""

import re
from collections.abc import Iterator
from itertools import islice

from liasse.extraction.entities.entity import Entity
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labels import BILL_TITLES, is_all_terms, label_before, labels_above
from liasse.extraction.transcript import Cell, Transcript
from liasse.extraction.vocabulary import Term

_NUMBER = re.compile(
    r"[ \t.:#°=-]{0,6}((?:[A-Z]{1,4} (?=\d{3}))?[^\W_][\w/.-]{0,40}+"
    r"(?: ?[-/] ?\d[\w/-]{0,20}+){0,3})(?![,%]\d?\d)"
)
_IN_GROUPS = re.compile(r"[ \t.:#°]{0,6}(\d{1,6}(?: \d{2,6}){1,5})(?=[\t\n]| du |\Z)")
_PREFIX_LIKE = re.compile(r"(?<=\W)D[EU]?\Z")
_HEAD_ROWS = 25
_LABEL_WORDS = frozenset({"no", "number", "reference", *BILL_TITLES})
_OTHERS_NUMBER = frozenset(
    {"buyer", "seller", "other-date", "other-title", "contract", "phone", "tax", "siret"}
)


def find_number(transcript: Transcript, paper_type: str, dates: list[Entity]) -> TextField | None:
    date_starts = {date.start for date in dates}
    found = []
    for score, label in _number_labels(transcript, paper_type):
        for points, place in _places_after(transcript, label, score):
            if (number := _number_at(transcript.text, place)) and number[0] not in date_starts:
                value = transcript.text[slice(*number)]
                found.append((points - (len(value) < 3), -label.start, TextField(value, number)))
                break
    return max(found)[2] if found and max(found)[0] > 1 else None


def _places_after(transcript: Transcript, label: Term, score: float) -> Iterator[tuple[float, int]]:
    # In "N° DE0042", DE belongs to the number, though "n° de" is a label.
    prefix = _PREFIX_LIKE.search(transcript.text, label.start, label.end)
    is_glued = re.match(r"[-/]?\d", transcript.text[label.end : label.end + 2])
    yield score, prefix.start() if prefix and is_glued else label.end
    cell = transcript.cell_at(label.start)
    is_anothers = transcript.meanings_in(cell.start, cell.end) & _OTHERS_NUMBER
    if is_all_terms(transcript, cell) and not is_anothers:
        for below in islice(transcript.column(cell, 1), 1):
            if " " not in transcript.text_of(below):
                yield score - 1, below.start


def _number_at(text: str, place: int) -> tuple[int, int] | None:
    match = _IN_GROUPS.match(text, place) or _NUMBER.match(text, place)
    value = match[1].rstrip("./-") if match else ""
    is_money_or_leader = re.fullmatch(r"\d+\.\d\d", value) or ".." in value
    if match and re.search(r"\d", value) and not is_money_or_leader:
        return match.start(1), match.start(1) + len(value)
    return None


def _number_labels(transcript: Transcript, paper_type: str) -> Iterator[tuple[float, Term]]:
    """Runs of words such as "Invoice No" or "N° de facture", each with how much it promises."""
    reached = 0
    for first in transcript.terms(*_LABEL_WORDS):
        if first.start < reached:
            continue
        if _starts_a_number(transcript, first):
            yield 2, first._replace(end=first.start)
            continue
        cell, label = transcript.cell_at(first.start), first
        for term in transcript.terms_in(first.end, min(cell.end, first.end + 30)):
            is_apart = re.search(r"\w", transcript.text[label.end : term.start])
            if is_apart or not term.meanings & _LABEL_WORDS or _starts_a_number(transcript, term):
                break
            label = Term(label.start, term.end, label.meanings | term.meanings)
        reached = label.end
        if "##" in transcript.text[label.start : label.end]:  # A masked card number.
            continue
        leads = not re.search(
            r"\w", transcript.text[max(cell.start, label.start - 4) : label.start]
        )
        says_number = bool(label.meanings & {"no", "reference"})
        if label.meanings & {"number", *BILL_TITLES}:
            is_own = paper_type in label.meanings or _heads_its_cell(transcript, cell, paper_type)
            own = (
                1 if is_own else -2 * (paper_type == "credit-note" and "invoice" in label.meanings)
            )
            yield 3 + (says_number or "number" in label.meanings) + own + leads, label
        elif "no" in label.meanings and _heads_its_cell(transcript, cell, paper_type):
            yield 4, label
        elif leads and cell.row < _HEAD_ROWS and not _is_street_number(transcript, label):
            yield (2.5 if "no" in label.meanings else 1.5), label


def _starts_a_number(transcript: Transcript, term: Term) -> bool:
    """As INV does in INV-0042."""
    is_short = term.end - term.start <= 4 and "no" not in term.meanings
    return is_short and bool(re.match(r"[-/]?\d", transcript.text[term.end : term.end + 2]))


def _heads_its_cell(transcript: Transcript, cell: Cell, paper_type: str) -> bool:
    is_title = paper_type in transcript.meanings_in(cell.start, cell.start + 1)
    return is_title and not re.search(r"\d.*[^\W\d]{5}", transcript.text_of(cell))


def _is_street_number(transcript: Transcript, label: Term) -> bool:
    rest = transcript.text[label.end : transcript.cell_at(label.start).end]
    is_dated = "dated" in transcript.meanings_in(label.end, label.end + 12)
    is_followed = re.match(r"\W*\d[\w&.,-]{0,8} +\S", rest) and not _IN_GROUPS.match(rest)
    return bool(is_followed) and not is_dated


def date_label(transcript: Transcript, date: Entity, earliest: int = 0) -> set[str]:
    """The meanings of the words that introduce a date; "other-date" if they are not known."""
    left = label_before(transcript, date.start, earliest)
    labels = [left] if left else []
    if transcript.cell_at(date.start).start == date.start:
        labels += islice(labels_above(transcript, date.start, date.end), 1)
    for label in labels:
        terms = transcript.terms_in(label.start, label.end)
        meanings = transcript.meanings_in(label.start, label.end)
        adjoins = terms and not re.search(r"\w{3}", transcript.text[terms[-1].end : label.end])
        if (
            terms
            and adjoins
            and (named := terms[-1].meanings & {"issue-date", "due-date", "expiry"})
        ):
            return {*named}
        if "issue-date" in meanings and "/" in transcript.text_of(label):  # "…/Date de livraison"
            return {"issue-date"}
        if meanings & {"other-date", "other-title", "contract"}:
            return {"other-date"}
        if "date" in meanings:
            word = next(term for term in reversed(terms) if "date" in term.meanings)
            qualified = re.search(r"[a-z][ -]\Z", transcript.folded[label.start : word.start])
            return (
                {"date"}
                if is_all_terms(transcript, label) or (adjoins and not qualified)
                else {"other-date"}
            )
        if adjoins and "dated" in terms[-1].meanings:
            return {"dated"}
    return set()


def find_date_fields(
    transcript: Transcript, dates: list[Entity], number: TextField | None
) -> dict[str, TextField]:
    issued, due, reached = [], [], 0
    for date in dates:
        meanings, reached = date_label(transcript, date, reached), date.end
        field = TextField(date.value, (date.start, date.end))
        if "due-date" in meanings:
            after = transcript.meanings_in(date.end, date.end + 16)
            due.append(("early-payment" in after, date.start, field))
        elif not meanings & {"other-date", "expiry"}:
            follows_number = number and 0 < date.start - number.span[1] < 14
            has_time = re.match(r"\W{1,3}\d\d?[:h]\d\d", transcript.folded[date.end : date.end + 9])
            is_range = re.match(r" (-|au|to|bis) \d", transcript.folded[date.end : date.end + 6])
            score = (
                4.0 * ("issue-date" in meanings) + 3 * ("date" in meanings) + ("dated" in meanings)
            )
            score += (
                2.5 * bool(follows_number and "dated" in meanings)
                + bool(has_time)
                - 2 * bool(is_range and not has_time)
            )
            issued.append((score, -date.start, field))
    fields = {"date": max(issued)[2]} if issued else {}
    later = [each for *_, each in sorted(due) if not issued or each.value >= fields["date"].value]
    return fields | ({"dueDate": later[0]} if later else {})
