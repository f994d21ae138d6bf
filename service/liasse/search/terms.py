"""What a page is found by: its words, and one key for each number however it is written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from liasse.extraction.entities import amounts
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.papers import FIELDS
from liasse.models.entities import ResultEntity
from liasse.models.fields import ValueType, format_amount
from liasse.models.papers import PaperSummary
from liasse.models.result import Result
from liasse.search.spelling import rejoined_words, words_of

_NUMBERED = r"[a-z]{0,12}+\d[a-z\d]{0,40}+"
_SPACED_NUMBER = re.compile(rf"(?<![a-z\d]){_NUMBERED}(?:[ ./-]{_NUMBERED}){{1,12}}")
_PREFIX = re.compile(r"(?<![a-z])[a-z]{1,5}[/-]\Z")
_IDENTIFIERS = frozenset({"iban", "bic", "siren", "siret", "vat", "nir", "mrz", "phone"})

Key = tuple[str, int, int]
"""With its start and end in the page's text."""


def amount_key(value: Decimal) -> str:
    return "0amount" + format_amount(abs(value)).replace(".", "x")


def date_key(iso: str) -> str:
    return "0date" + alphanumeric(iso)


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """With those spans struck out, so that no number or currency is read across them."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "|" * len(characters[start:end])
    return "".join(characters)


def _number_keys(folded: str) -> Iterator[Key]:
    for match in _SPACED_NUMBER.finditer(folded):
        yield alphanumeric(match[0]), *match.span()
        if prefix := _PREFIX.search(folded, max(0, match.start() - 6), match.start()):
            yield alphanumeric(prefix[0] + match[0]), prefix.start(), match.end()
    for figure in amounts.find_figures(folded, amounts.currency_signs(folded, None)):
        if not figure.is_whole:
            yield amount_key(figure.value), figure.start, figure.end


def _keys_of(text: str, entities: list[ResultEntity], offset: int) -> Iterator[Key]:
    folded = fold(text)
    yield from _number_keys(folded)
    # A date would be read as more digits of the number beside it.
    dates = [(each.start - offset, each.end - offset) for each in entities if each.type == "date"]
    if dates:
        yield from _number_keys(blanked(folded, dates))
    for entity in entities:
        span = entity.start - offset, entity.end - offset
        yield from ((key, *span) for key in value_keys(entity.type, entity.value))
        if entity.type in _IDENTIFIERS:
            yield alphanumeric(entity.text), *span


def value_keys(value_type: str, value: str) -> Iterator[str]:
    """For the normal form of an entity or of a field."""
    if value_type == "amount":
        yield amount_key(Decimal(value))
    elif value_type == "date":
        yield date_key(value)
    elif value_type in _IDENTIFIERS:
        yield alphanumeric(value)
    if value_type == "siret":
        yield value[:9]


class IndexedPage(NamedTuple):
    number: int
    text: str
    keys: list[Key]
    terms: str
    """All that it is found by, parted by spaces."""


def _typed_in_rows(paper: PaperSummary) -> Iterator[tuple[int | None, ValueType, str]]:
    """The parties and parcels that a person gave, each with its page."""
    typed = paper.corrected_rows or ()
    for party in paper.parties if "parties" in typed else ():
        names = party.given_names, party.surname, party.married_name
        yield party.page, "name", " ".join(filter(None, names))
        if party.birth_date:
            yield party.page, "date", party.birth_date
    for parcel in paper.placed_parcels if "parcels" in typed else ():
        yield parcel.page, "reference", parcel.value


def indexed_pages(result: Result) -> Iterator[IndexedPage]:
    """A value typed or learnt follows the text of its page, or else of its paper's first."""
    entities, corrected = defaultdict(list), defaultdict(list)
    for entity in result.entities:
        entities[entity.page].append(entity)
    for paper in result.papers:
        for name, field in paper.fields.items():
            if field.source == "user" or ("known-supplier" in field.reasons and not field.page):
                corrected[field.page or paper.first_page].append((FIELDS[name], field.value))
        for page_number, value_type, value in _typed_in_rows(paper):
            corrected[page_number or paper.first_page].append((value_type, value))
    for page in result.pages:
        text, keys = result.text[page.start : page.end], set[Key]()
        for value_type, value in corrected[page.number]:
            text += f"\n{value}"
            span = len(text) - len(value), len(text)
            keys.update((key, *span) for key in value_keys(value_type, value))
        keys.update(_keys_of(text, entities[page.number], page.start))
        ordered = sorted(keys)
        terms = [*words_of(text), *(key for key, *_ in ordered), *rejoined_words(text)]
        if page.number == 1:
            terms += words_of(result.file_name)
        yield IndexedPage(page.number, text, ordered, " ".join(terms))
