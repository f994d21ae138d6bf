"""BIC, SIREN, SIRET, VAT and French social security numbers."""

import re
from collections.abc import Callable, Iterator

from stdnum import bic, vatin
from stdnum.fr import nir, siren, siret

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.number_groups import (
    LABEL_REACH,
    is_labelled,
    prefixes_of,
    printed_groups,
)
from liasse.extraction.entities.number_scan import at_numbers, before_numbers
from liasse.extraction.entities.repair import verify_digits
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript
from liasse.extraction.vocabulary import Term

_VAT_START = LazyPattern(
    r"\b(?:ATU|CHE|BE|BG|CY|CZ|DE|DK|EE|EL|ES|FI|FR|GB|HR|HU|IE|IT|LT|LU|LV|MT|NL|PL|PT|RO|SE|SI|SK"
    r"|XI)(?=[ -]?[A-Z]{0,2} ?\d)"
)
_VAT_SHAPES = {"FR": "aacc" + "n" * 9, "NL": "aa" + "n" * 9 + "ann"}
# A SEPA creditor's id and a customs number start as a VAT number does.
_OTHER_NUMBER = LazyPattern(r"[A-Z]{2} ?\d\d ?[A-Z]{3} ?\w|FR ?\d{14}\b")
_OTHER_LABEL = LazyPattern(r"\b(?:ics|eori|creancier|creditor|sepa|glaubiger)\b[^\d\n]{0,20}\Z")
_BIC = LazyPattern(r"\b[A-Z]{4} ?[A-Z]{2} ?[A-Z\d]{2}(?: ?[A-Z\d]{3})?\b")
_FIRST_GROUP = LazyPattern(r"(?<![^\W_])(?:O{3} )?[OISBl]{0,3}\d")
_FRENCH: dict[str, tuple[str, Callable[[str], bool]]] = {
    "siret": ("n" * 14, siret.is_valid),
    "siren": ("n" * 9, siren.is_valid),
    "nir": ("nnnnnncnnnnnnnn", nir.is_valid),
}
# Without a label, only the customary spacing tells these from any other number.
_UNLABELLED = {
    "siret": LazyPattern(r"(?<![\d,.])(?<!\d )\d{3} \d{3} \d{3} \d{5}(?! ?\d)"),
    "nir": LazyPattern(r"(?<!\d)[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d(?!\d)"),
}


def find_identifiers(transcript: Transcript) -> Iterator[Entity]:
    yield from _vat_numbers(transcript)
    for term in transcript.terms("siren", "siret", "nir"):
        yield from _french_number(transcript, term)
    for entity_type, pattern in _UNLABELLED.items():
        for match in at_numbers(pattern, transcript.text):
            if _FRENCH[entity_type][1](value := match[0].replace(" ", "")):
                yield Entity(entity_type, *match.span(), value, "valid")
    for term in transcript.terms("bic"):
        for start, end in _places_after(transcript, term):
            if (code := _BIC.search(transcript.text, start, end)) and bic.is_valid(code[0]):
                yield Entity("bic", *code.span(), bic.compact(code[0]))
                break


def _places_after(transcript: Transcript, label: Term) -> Iterator[tuple[int, int]]:
    """Where a label's value may start: on its row, or else under it."""
    rest = transcript.text[label.end : label.end + LABEL_REACH].partition("\n")[0]
    yield label.end, label.end + len(rest)
    if below := next(transcript.column(transcript.part(label.start, label.end), 1), None):
        yield below.start, min(below.end, below.start + 16)


def _is_vat_number(number: str) -> bool:
    """The Swiss often leave out the last word of theirs."""
    return bool(vatin.is_valid(number) or (number[:3] == "CHE" and vatin.is_valid(number + "TVA")))


def _is_given_as_vat_number(transcript: Transcript, start: int) -> bool:
    return (
        is_labelled(transcript, start, "vat-id", "tax")
        and not _OTHER_NUMBER.match(transcript.text, start)
        and not _OTHER_LABEL.search(transcript.folded, max(0, start - LABEL_REACH), start)
    )


def _vat_numbers(transcript: Transcript) -> Iterator[Entity]:
    text = transcript.text
    for match in before_numbers(_VAT_START, text, reach=7):
        start, sound = match.start(), None
        prefixes = [each for each in prefixes_of(text, start, 14) if 10 <= len(each[0]) <= 16]
        for written, end in reversed(prefixes):
            shape = _VAT_SHAPES.get(match[0]) or "a" * len(match[0]) + "c" * len(written)
            value, check = verify_digits(written, shape[: len(written)], _is_vat_number)
            if check != "invalid" and not sound:
                sound = Entity("vat", start, end, value, check)
        written, end = printed_groups(text, start, prefixes)
        if sound:
            yield sound
        elif written and _is_given_as_vat_number(transcript, start):
            yield Entity("vat", start, end, written, "invalid")
    for term in transcript.terms("vat-id"):
        # With no country, there is no telling which check digits apply.
        if digits := re.compile(r"[ .:\t]{1,4}(\d[\d ]{6,14}\d)(?![,.]?\d)").match(text, term.end):
            yield Entity("vat", *digits.span(1), digits[1].replace(" ", ""))


def _french_number(transcript: Transcript, label: Term) -> Iterator[Entity]:
    text = transcript.text
    entity_types = ["nir"] if "nir" in label.meanings else ["siret", "siren"]
    for place in _places_after(transcript, label):
        if not (first := _FIRST_GROUP.search(text, *place)):
            continue
        start = first.start()
        if transcript.meanings_in(place[0], start) & {"phone", "vat-id", "tax", "not-a-sum"}:
            return
        prefixes = prefixes_of(text, start, 15)
        written, end = printed_groups(text, start, prefixes)
        lengths = {len(each[0]): each for each in prefixes}
        for entity_type in entity_types:
            shape, passes = _FRENCH[entity_type]
            if whole := lengths.get(len(shape)):
                value, check = verify_digits(whole[0], shape, passes)
                if check != "invalid" and (entity_type != "siren" or len(written) < 12):
                    yield Entity(entity_type, start, whole[1], value, check)
                    return
        entity_type = min(
            entity_types, key=lambda entity_type: abs(len(_FRENCH[entity_type][0]) - len(written))
        )
        if entity_type == "nir" and len(written) == 13:  # Often given without its key.
            yield Entity(entity_type, start, end, written)
        elif len(written) >= 7 and sum(map(str.isalpha, written)) < 4:
            yield Entity(entity_type, start, end, written, "invalid")
        return
