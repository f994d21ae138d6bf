"""E-mail addresses, web addresses and telephone numbers."""

import re
from collections.abc import Iterator
from contextlib import suppress

import phonenumbers

from liasse.extraction.entities.entity import Entity, UsedSpans
from liasse.extraction.entities.number_scan import at_numbers
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

_EMAIL = LazyPattern(r"(?<![\w.+%-])\w[\w.+%-]{0,63}+@(?:[\w-]{1,63}+\.){1,5}[A-Za-z]{2,24}\b")
_URL = LazyPattern(r"(?:https?://|www\.|HTTPS?://|WWW\.)[^\s<>\"«»]{3,2000}")
_PHONE = LazyPattern(
    r"(?<![\w+/,])(?<!\d[ .-])(?:\(?\+ ?|\()?\d(?:[ .\-/()]{0,3}\d){6,14}(?!\w|[,.]\d)"
)
# Spacings that nothing but a telephone number has.
_TELLING = LazyPattern(r"\(?\+.*|0\d([ .-])\d\d(?:\1\d\d){3}|\(\d{3}\) ?\d{3}-\d{4}")


def find_urls_and_emails(text: str) -> Iterator[Entity]:
    for match in _URL.finditer(text):
        address = match[0].rstrip(".,;:!?)]'’")
        yield Entity("url", match.start(), match.start() + len(address), address)
    if "@" in text:
        for match in _EMAIL.finditer(text):
            yield Entity("email", *match.span(), match[0].lower())


def find_phones(transcript: Transcript, countries: list[str], taken: UsedSpans) -> Iterator[Entity]:
    """A number with no country code is tried in each of `countries`, in turn."""
    for match in at_numbers(_PHONE, transcript.folded, signs="(+"):
        start = match.start()
        # Two numbers may follow one another.
        written = re.split(r" [/-] (?=\S{2,}.{7})", match[0])[0]
        labelled = "phone" in transcript.meanings_in(max(0, start - 20), start)
        if (labelled or _TELLING.fullmatch(written)) and taken.is_free(*match.span()):
            usual = ["FR"] if re.fullmatch(r"0\d(\D\d\d){4}", written) else []
            if value := _international(written, [*usual, *countries]):
                yield Entity("phone", start, start + len(written), value)


def _international(written: str, countries: list[str]) -> str | None:
    for country in [None, *countries]:
        with suppress(phonenumbers.NumberParseException):
            number = phonenumbers.parse(written, country)
            if phonenumbers.is_valid_number(number) or (
                phonenumbers.is_possible_number_with_reason(number) == 0
                and country in {None, "FR", "US"}  # Their lengths are fixed.
            ):
                return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None
