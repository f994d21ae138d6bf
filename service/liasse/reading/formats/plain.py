"""Text whose encoding is not stated, or wrongly."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

from liasse.file_format import unicode_encoding

_WESTERN = ("cp1252", "mac_roman", "cp850")
_USUAL = re.compile(r"[àâäçéèêëîïôöùûüßœáíóúñãõ€£°«»’“”–…\xa0]|(?<![a-z])[ÀÇÉÈÊÄÖÜ]")
_FOREIGN_SHARE = 0.3


def decode(content: bytes, stated: str | None = None) -> str:
    if encoding := unicode_encoding(content):
        return content.decode(encoding, errors="replace")
    if not content.isascii():
        with suppress(UnicodeError):  # Nothing else passes for UTF-8 by chance.
            return content.decode()
    # Files that say Latin-1 or ASCII are nearly always Windows-1252.
    if stated and stated.lower() not in {"iso-8859-1", "latin1", "us-ascii"}:
        with suppress(LookupError, ValueError):
            return content.decode(stated)
    sample = content[:100_000]
    mostly_foreign = sum(byte > 127 for byte in sample) > _FOREIGN_SHARE * len(sample)
    if mostly_foreign and len(sample) > 32 and (guess := from_bytes(content).best()):
        return str(guess)
    # A general detector errs on a few accents in a short text; counting the usual ones does not.
    best = max(_WESTERN, key=lambda each: len(_USUAL.findall(sample.decode(each, "replace"))))
    return content.decode(best, errors="replace")
