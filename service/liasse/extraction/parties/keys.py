"""Telling that two spellings name one party."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.vocabulary import find_terms

_SHORTEST_PART = 5
_ALIKE = 88
_FREE_MAILBOXES = LazyPattern(r"gmail|hotmail|outlook|yahoo|wanadoo|laposte|gmx|icloud")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Without its legal form, which comes and goes from one paper to the next."""
    folded = fold(name)
    for term in reversed(find_terms(folded)):
        if term.meanings & {"legal-form", "title"}:
            folded = folded[: term.start] + folded[term.end :]
    return alphanumeric(folded) or alphanumeric(name)


def without_civility(name: str) -> str:
    """Not that of a couple, as in "M. et Mme Roux"."""
    titles = [term for term in find_terms(fold(name)) if "title" in term.meanings]
    if len(titles) != 1 or titles[0].start:
        return name
    return name[titles[0].end :].lstrip(". ") or name


def are_alike(one: str, other: str) -> bool:
    """Of two keys."""
    shorter, longer = (one, other) if len(one) < len(other) else (other, one)
    is_most_of_it = len(shorter) >= max(_SHORTEST_PART, len(longer) / 2) and shorter in longer
    return is_most_of_it or fuzz.ratio(one, other) > _ALIKE


def are_one_name(one: str, other: str) -> bool:
    return bool(one and other) and fuzz.ratio(name_key(one), name_key(other)) >= _ALIKE


def site_key(address: str) -> str:
    """The name in a web or mail address. At a free mailbox, it comes before the @."""
    mailbox, _, host = re.sub(r"(?i)https?://|www\.", "", address).partition("/")[0].rpartition("@")
    return alphanumeric(mailbox if _FREE_MAILBOXES.match(host) else host.rpartition(".")[0])


def is_named_in(site: str, name: str) -> bool:
    key = name_key(name)
    if min(len(key), len(site)) < _SHORTEST_PART - 1:
        return key == site
    words = [word for word in re.findall(r"[a-z]{5,}", fold(name)) if word in site]
    return sum(map(len, words)) > len(site) / 2 or fuzz.partial_ratio(key, site) > _ALIKE


def firm_of(identifier: str) -> str:
    """A SIRET and a French VAT number both hold the firm's SIREN."""
    match = re.fullmatch(r"FR\w\w(\d{9})|(\d{9})\d{5}", identifier)
    return (match[1] or match[2]) if match else identifier
