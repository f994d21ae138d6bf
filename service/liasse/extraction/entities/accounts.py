"""Bank accounts: an IBAN, or a French RIB, which gives one."""

import re
from collections.abc import Iterator
from functools import cache

from stdnum import iban, numdb

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.number_groups import is_labelled, prefixes_of, printed_groups
from liasse.extraction.entities.number_scan import at_numbers, before_numbers
from liasse.extraction.entities.repair import as_letters, verify_digits
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

_IBAN_START = LazyPattern(r"(?:(?<!\w)|(?<=IBAN))([A-Z][A-Z0158]|[a-z]{2}(?=\d)) ?[\dOISBl]{2}")
# Between its four parts, a RIB may have the label of the next.
_GAP = r"(?:[ \t\n./-]{0,3}|\s[^\d]{1,30}[\s:])"
_RIB = LazyPattern(
    rf"(?<![\w.,])(\d{{5}}){_GAP}(\d{{5}}){_GAP}"
    rf"((?:[\dA-Z] ?){{10}}[\dA-Z]){_GAP}(\d\d)(?![\w]|[.,]\d)"
)
_RIB_LABEL = LazyPattern(r"\brib\b|guichet|identite bancaire|domiciliation|coordonnees bancaires")
_RIB_LABEL_REACH = 300
_RIB_DIGITS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "12345678912345678923456789")


def is_iban(number: str) -> bool:
    """The library's national checks look the bank up in a list, which a new bank is not yet on."""
    if not iban.is_valid(number, check_country=False):
        return False
    compact = iban.compact(number)
    return not compact.startswith(("FR", "MC")) or _has_rib_key(compact[4:])


def _has_rib_key(rib: str) -> bool:
    return int(rib.translate(_RIB_DIGITS)) % 97 == 0


def find_accounts(transcript: Transcript) -> Iterator[Entity]:
    ibans = list(_ibans(transcript))
    yield from ibans
    printed = {each.value[4:] for each in ibans if each.check != "invalid"}
    for match in at_numbers(_RIB, transcript.text):
        rib, start = "".join(match.groups()).replace(" ", ""), match.start()
        is_announced = _RIB_LABEL.search(
            transcript.folded, max(0, start - _RIB_LABEL_REACH), match.end()
        )
        if rib not in printed and is_announced and _has_rib_key(rib):
            value = f"FR{iban.calc_check_digits(f'FR00{rib}')}{rib}"
            yield Entity("iban", *match.span(), value, "valid")


@cache
def _iban_shape(country: str) -> str | None:
    layout = numdb.get("iban").info(country)[0][1].get("bban", "")
    parts = re.findall(r"(\d+)!([nac])", layout)
    return "aann" + "".join(letter * int(count) for count, letter in parts) if parts else None


def _ibans(transcript: Transcript) -> Iterator[Entity]:
    text = transcript.text
    for match in before_numbers(_IBAN_START, text, reach=6):
        if not (shape := _iban_shape(as_letters(match[1].upper()))):
            continue
        start = match.start()
        prefixes = prefixes_of(text, start, len(shape))
        written, end = prefixes[-1] if prefixes else ("", start)
        if len(written) != len(shape):
            written, end = printed_groups(text, start, prefixes)
        is_masked = "XXXX" in written or re.match(r" ?[*•xX]{2}", text[end : end + 3])
        if sum(map(str.isdigit, written)) < 8 or is_masked:
            continue
        value, check = verify_digits(written, shape, is_iban)
        if check != "invalid" or (len(value) > 14 and is_labelled(transcript, start, "iban")):
            yield Entity("iban", start, end, value, check)
