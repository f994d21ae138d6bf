"""IBAN, BIC, SIREN, SIRET, VAT and French social security numbers."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from stdnum import bic, iban, numdb, vatin
from stdnum.fr import nir, siren, siret

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.number_scan import at_numbers
from liasse.extraction.entities.repair import as_letters, verify_digits
from liasse.extraction.transcript import Transcript
from liasse.extraction.vocabulary import Term

_GROUP = re.compile(r"(?:[ .\-\t]{1,3}|\n)?([A-Za-z0-9]{1,34})(?!\w)")
_IBAN_START = re.compile(r"(?:(?<!\w)|(?<=IBAN))([A-Z][A-Z0158]|[a-z]{2}(?=\d)) ?[\dOISBl]{2}")
_VAT_START = re.compile(
    r"\b(?:ATU|CHE|BE|BG|CY|CZ|DE|DK|EE|EL|ES|FI|FR|GB|HR|HU|IE|IT|LT|LU|LV|MT|NL|PL|PT|RO|SE|SI|SK"
    r"|XI)(?=[ -]?[A-Z]{0,2} ?\d)"
)
_VAT_SHAPES = {"FR": "aacc" + "n" * 9, "NL": "aa" + "n" * 9 + "ann"}
_BIC = re.compile(r"\b[A-Z]{4} ?[A-Z]{2} ?[A-Z\d]{2}(?: ?[A-Z\d]{3})?\b")
_FIRST_GROUP = re.compile(r"(?<![^\W_])(?:O{3} )?[OISBl]{0,3}\d")
_FRENCH: dict[str, tuple[str, Callable[[str], bool]]] = {
    "siret": ("n" * 14, siret.is_valid),
    "siren": ("n" * 9, siren.is_valid),
    "nir": ("nnnnnncnnnnnnnn", nir.is_valid),
}
# Without a label, only the customary spacing tells these from any other number.
_UNLABELLED = {
    "siret": re.compile(r"(?<![\d,.])(?<!\d )\d{3} \d{3} \d{3} \d{5}(?! ?\d)"),
    "nir": re.compile(r"(?<!\d)[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d(?!\d)"),
}
_LABEL_REACH = 45


def find_identifiers(transcript: Transcript) -> Iterator[Entity]:
    yield from _ibans(transcript)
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
    rest = transcript.text[label.end : label.end + _LABEL_REACH].partition("\n")[0]
    yield label.end, label.end + len(rest)
    if below := next(transcript.column(transcript.part(label.start, label.end), 1), None):
        yield below.start, min(below.end, below.start + 16)


def _is_labelled(transcript: Transcript, start: int, *meanings: str) -> bool:
    cell = transcript.cell_at(start)
    before = next(transcript.beside(cell, -1), cell) if cell.start == start else cell
    if transcript.meanings_in(max(before.start, start - _LABEL_REACH), start) & {*meanings}:
        return True
    above = next(transcript.column(cell, -1), None) if cell.start == start else None
    return bool(above and meanings[0] in transcript.meanings_in(above.start, above.end))


def _prefixes(text: str, start: int, longest: int) -> list[tuple[str, int]]:
    """A spaced number read one group further each time, without its spaces, and where it ends."""
    found: list[tuple[str, int]] = []
    number, end = "", start
    while len(number) < longest and (match := _GROUP.match(text, end)):
        group = match[1].replace("l", "I")
        is_word = not any(map(str.isdigit, group)) and (len(group) > 4 or not group.isupper())
        if number and is_word:
            break
        number, end = number + group.upper(), match.end()
        found.append((number, end))
    return found


def _printed_groups(text: str, start: int, prefixes: list[tuple[str, int]]) -> tuple[str, int]:
    """Of a number of the wrong length: the groups that plainly belong together."""
    together = [each for each in prefixes if not re.search(r"[\n\t]| - ", text[start : each[1]])]
    return next((each for each in reversed(together) if each[0][-1].isdigit()), ("", start))


@cache
def _iban_shape(country: str) -> str | None:
    layout = numdb.get("iban").info(country)[0][1].get("bban", "")
    parts = re.findall(r"(\d+)!([nac])", layout)
    return "aann" + "".join(letter * int(count) for count, letter in parts) if parts else None


def _is_iban(number: str) -> bool:
    """The national checks look the bank up in a list, which a new bank is not yet on."""
    return bool(iban.is_valid(number, check_country=False))


def _ibans(transcript: Transcript) -> Iterator[Entity]:
    text = transcript.text
    for match in at_numbers(_IBAN_START, text, lead=6):
        if not (shape := _iban_shape(as_letters(match[1].upper()))):
            continue
        start = match.start()
        prefixes = _prefixes(text, start, len(shape))
        written, end = prefixes[-1] if prefixes else ("", start)
        if len(written) != len(shape):
            written, end = _printed_groups(text, start, prefixes)
        is_masked = "XXXX" in written or re.match(r" ?[*•xX]{2}", text[end : end + 3])
        if sum(map(str.isdigit, written)) < 8 or is_masked:
            continue
        value, check = verify_digits(written, shape, _is_iban)
        if check != "invalid" or (len(value) > 14 and _is_labelled(transcript, start, "iban")):
            yield Entity("iban", start, end, value, check)


def _vat_numbers(transcript: Transcript) -> Iterator[Entity]:
    text = transcript.text
    for match in at_numbers(_VAT_START, text, lead=7):
        start, sound = match.start(), None
        prefixes = [each for each in _prefixes(text, start, 14) if 10 <= len(each[0]) <= 16]
        for written, end in reversed(prefixes):
            shape = _VAT_SHAPES.get(match[0]) or "a" * len(match[0]) + "c" * len(written)
            value, check = verify_digits(written, shape[: len(written)], vatin.is_valid)
            if check != "invalid" and not sound:
                sound = Entity("vat", start, end, value, check)
        written, end = _printed_groups(text, start, prefixes)
        if sound:
            yield sound
        elif written and _is_labelled(transcript, start, "vat-id", "tax"):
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
        prefixes = _prefixes(text, start, 15)
        written, end = _printed_groups(text, start, prefixes)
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
