"""A paper's own number, among all those that it cites."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from liasse.extraction.entities.entity import UsedSpans
from liasse.extraction.fields.field import Span, TextField
from liasse.extraction.fields.labels import BILL_TITLES
from liasse.extraction.fields.surroundings import label_features, own_label, place_features
from liasse.extraction.folding import alphanumeric
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import Candidate, graded, holding
from liasse.extraction.transcript import Transcript
from liasse.models.fields import Reason

_TOKEN = LazyPattern(r"(?<![\w/-])(?:N[oO°]\.?(?=\d))?([^\W_º][\w/.-]{0,40}+)(?![,%:]\d|%)")
_GOES_ON = LazyPattern(r"(?:(?: ?[-/] ?| )[A-Z]{0,3}\d[\w/-]{0,20}+(?![,.:]\d)){1,5}")
_PREFIX = LazyPattern(r"\b[A-Z]{1,4}(?: | ?- ?)\Z")
_YEAR = LazyPattern(r"20[123]\d")
_LABELS = ("no", "number", "reference", *BILL_TITLES)
_NAMING = {f"{side}: {word}" for side in ("left", "above", "also above") for word in _LABELS}
_OF_A_PARTY = {f"{side} is buyer + no" for side in ("left", "above")}
_HEAD_CHARACTERS = 1200
_LABEL_REACH = 250
_MOST_LABELS, _MOST_CANDIDATES = 25, 70
_NOT_NUMBERS = {"date", "amount", "iban", "siret", "siren", "vat", "phone", "email", "url"}


def find_number(paper: Paper, paper_type: str, within: Span | None = None) -> TextField | None:
    transcript = paper.transcript
    start, end = within or (0, len(transcript.text))
    spans = list(islice(_spans(paper, start, end), _MOST_CANDIDATES))
    counts = Counter(alphanumeric(transcript.text[slice(*span)]) for span, _ in spans)
    first_row = transcript.cell_at(start).row
    candidates = []
    for span, extent in spans:
        value = transcript.text[slice(*span)]
        labels = label_features(transcript, *span)
        if _OF_A_PARTY.intersection(labels):
            continue
        is_repeated = counts[alphanumeric(value)] > 1
        row = transcript.cell_at(span[0]).row - first_row
        features = [
            *labels,
            *(each for each in place_features(transcript, *span) if each != "later page"),
            *_shape(value),
            *_title_features(transcript, span[0], paper_type),
            *extent,
            *holding(repeated=is_repeated),
            graded("row", row, 3, 8, 15, 25, 40),
        ]
        reasons: list[Reason] = ["labelled"] if _NAMING.intersection(labels) else []
        reasons += ["repeated"] if is_repeated and reasons else []
        candidates.append(Candidate(value, span, features, reasons, alphanumeric(value)))
    return paper.choose("number", candidates, [paper_type])


def _spans(paper: Paper, start: int, end: int) -> Iterator[tuple[Span, list[str]]]:
    """Each word with a digit, then the same with what may belong to it on either side."""
    transcript, text = paper.transcript, paper.transcript.text
    taken = UsedSpans(end - start, start)
    taken.keep(each for each in paper.entities_in(start, end) if each.type in _NOT_NUMBERS)
    labels = [
        each for each in transcript.terms_in(start, end) if each.meanings.intersection(_LABELS)
    ]
    zones = [(each.start, each.end + _LABEL_REACH) for each in labels[:_MOST_LABELS]]
    reached = start
    for first, last in [(start, start + _HEAD_CHARACTERS), *zones]:
        for match in _TOKEN.finditer(text, max(first, reached), end):
            if match.start() > last:
                break
            if match.start() < reached:
                continue
            reached = match.end()
            value = match[1].rstrip("./-")
            left, right = match.start(1), match.start(1) + len(value)
            is_money_or_leader = re.fullmatch(r"\d+\.\d\d", value) or ".." in value
            is_masked = text[max(0, left - 2) : left] in {"##", "**"} or "XXXX" in value.upper()
            if is_money_or_leader or is_masked or not re.search(r"\d", value):
                continue
            if not taken.is_free(left, right):
                continue
            more = _GOES_ON.match(text, right)
            longer = more.end() if more and taken.is_free(*more.span()) else None
            prefix = _PREFIX.search(text, max(0, left - 7), left)
            is_word = prefix and transcript.meanings_in(prefix.start(), left) & {"no", "reference"}
            ahead = prefix.start() if prefix and not is_word else None
            reached = longer if longer and text[right] == " " and value.isdigit() else reached
            follows = re.search(r"\d[ /-]{1,3}\Z", text[max(0, left - 4) : left])
            yield (left, right), holding(cut_short=longer, prefix_left=ahead, mid_number=follows)
            if longer:
                yield (left, longer), holding(in_groups=True, prefix_left=ahead, mid_number=follows)
            if ahead is not None:
                yield (ahead, longer or right), ["with its prefix"]


def _shape(value: str) -> list[str]:
    prefix = re.match(r"[A-Za-z]{0,4}", value)
    letters = prefix[0].upper() if prefix else ""
    return [
        graded("length", len(value), 2, 3, 4, 5, 6, 9, 14, 20),
        *([f"starts with {letters}"] if letters else []),
        *holding(
            digits_alone=value.isdigit(),
            has_a_year=_YEAR.search(value) and len(value) > 4,
            is_a_year=_YEAR.fullmatch(value),
            leading_zeros=re.search(r"(?<!\d)00|000", value),
            lower_case=re.search(r"[a-z]{2}", value),
            has_a_dash="-" in value,
            has_a_slash="/" in value,
            page_count=re.fullmatch(r"\d ?/ ?\d", value),
        ),
    ]


def _title_features(transcript: Transcript, start: int, paper_type: str) -> Iterator[str]:
    """A credit note cites an invoice, and a receipt the invoice that it settles."""
    label = own_label(transcript, start)
    cell = transcript.cell_at(start)
    above = next(transcript.column(cell, -1), None)
    for side, words in (("left", label), ("above", above)):
        meanings = transcript.meanings_in(words.start, words.end) if words else set()
        if titles := meanings & BILL_TITLES:
            yield f"{side}, {'own' if paper_type in titles else 'another'} title"
            yield from (f"{side}, {title} on a {paper_type}" for title in titles)
