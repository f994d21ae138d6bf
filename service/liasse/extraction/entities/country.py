"""The country that a paper comes from, which tells its dollar and how it writes dates."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.entities.places import POSTCODE_IN_TEXT, STATES
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

HOME_COUNTRIES = {"fr": "FR", "de": "DE", "nl": "NL", "es": "ES", "it": "IT", "pt": "PT"}
_HEAD = 4000
_CLUES = [
    ("US", "date", LazyPattern(r"(?<![\d/])(?:0?[1-9]|1[0-2])/(?:1[3-9]|[23]\d)/(?:20)?\d\d\b")),
    ("CA", "tax", LazyPattern(r"\b(?:T\.?P\.?S|T\.?V\.?Q|TVH|HST|QST)\b")),
    ("AU", "tax", LazyPattern(r"\bABN\b")),
    ("AU", "state", LazyPattern(r"\b(?:NSW|VIC|QLD|TAS|ACT),? \d{4}\b")),
    ("IN", "tax", LazyPattern(r"\b(?:GSTIN|[CSI]GST)\b")),
    ("MY", "legal form", LazyPattern(r"(?i)\bSDN\.? ?BHD\b")),
    ("US", "state", LazyPattern(rf"(?<=[A-Za-z]{{3}}), ?(?:{STATES})\.?(?=\n|\t| ?\d{{5}})")),
    (
        "US",
        "phone",
        LazyPattern(r"(?<![\d-])(?:\([2-9]\d\d\) ?|[2-9]\d\d[-.])\d{3}[- .]\d{4}(?![\d-])"),
    ),
]
_HOUR_OF_TWELVE = LazyPattern(r"\d:\d\d ?[AP]M\b")
_NOT_AMERICAN = LazyPattern(r"\b(?:GST|SST|VAT|RM|Rs|Rp)\b|[£€₹]")
# A tax is the seller's, and an address may be the buyer's. Canada shares its telephone numbers.
_VOTES = {
    "tax": 4,
    "postcode": 3,
    "vat": 3,
    "siret": 3,
    "siren": 3,
    "language": 2,
    "phone": 1,
    "date": 1,
    "hour": 1,
}
_USUAL_VOTES = 2


class Country(NamedTuple):
    code: str
    clue: str
    span: tuple[int, int]

    @property
    def tells_how_dates_are_written(self) -> bool:
        """Canada writes them both ways, and a firm that bills abroad may follow its customer."""
        return self.code != "CA" and self.clue not in {"hour", "iban", "vat", "siret", "siren"}


def find_country(
    transcript: Transcript, language: str | None, identifiers: list[Entity]
) -> Country | None:
    clues = {each[:2]: each for each in reversed(list(_clues(transcript, language, identifiers)))}
    votes: Counter[str] = Counter()
    for each in reversed(clues.values()):
        votes[each.code] += _VOTES.get(each.clue, _USUAL_VOTES)
    winner = max(votes, key=votes.__getitem__, default=None)
    own = [each for each in clues.values() if each.code == winner]
    return max(own, key=lambda each: _VOTES.get(each.clue, _USUAL_VOTES), default=None)


def _clues(
    transcript: Transcript, language: str | None, identifiers: list[Entity]
) -> Iterator[Country]:
    text = transcript.text
    if match := POSTCODE_IN_TEXT.search(text, 0, _HEAD):
        yield Country(match.lastgroup or "", "postcode", match.span())
    for code, clue, pattern in _CLUES:
        if match := pattern.search(text, 0, _HEAD):
            yield Country(code, clue, match.span())
    for each in of_type(identifiers, "iban", "vat", "siret", "siren"):
        code = "FR" if each.type.startswith("sir") else each.value[:2]
        if code.isalpha():
            yield Country(code, each.type, (each.start, each.end))
    is_american = language not in HOME_COUNTRIES and not _NOT_AMERICAN.search(text, 0, _HEAD)
    if is_american and (match := _HOUR_OF_TWELVE.search(text, 0, _HEAD)):
        yield Country("US", "hour", match.span())
    if (pound := text.find("£")) >= 0:
        yield Country("GB", "sign", (pound, pound + 1))
    if language in HOME_COUNTRIES and transcript.cells:
        yield Country(HOME_COUNTRIES[language], "language", transcript.cells[0][:2])
