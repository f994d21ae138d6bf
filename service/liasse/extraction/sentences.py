"""Sentences that run over several lines, and which of them only quote a rule."""

import re
from collections.abc import Iterator

from liasse.extraction.fields.field import Span
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

_INDENT = LazyPattern(r"\n(?: {4})*")


def wording(pattern: str) -> LazyPattern:
    """For folded text. A space stands for any gap, and the pattern may be set on several lines."""
    return LazyPattern(_INDENT.sub("", pattern).replace(" ?", r"\s*").replace(" ", r"\s+"))


TICKED, UNTICKED = r"[☑☒✓✔✗✘■▣⊠]|[\[(] ?[xv] ?[\])]", r"[☐□❑❏◻○]|\[ ?\]|\( \)"

_REACH = 350
_BREAK = LazyPattern(r"(?<!\b[A-Z])(?<!\b[Aa]rt)[.;!?](?=\s)|\n+(?=[^a-zà-ÿ\d(\n<>])")
_RUNS_ON = wording(r"(?:[,']|\b(?:l[ea]s?|d[eu]s?|une?|aux?|a|et|en|que|par|ce|son|sur)) ?\Z")
_CONDITION = wording(
    r"""\b(?:si|s'ils?|lorsqu\w*|quand|(?:en|au|dans le|pour le) cas|dans l'hypothese
    |a defaut|eventuel\w*)\b"""
)
_GENERAL = wording(
    r"""\b(?:(?:les|aux|des|tous|tout|toute|toutes|chaque) (?:immeuble|batiment|logement
    |construction|habitation|maison|vente|zone|terrain|proprietaire)s?
    |(?:pour|aux|tous) (?:les )?(?:biens|locaux|lots|installations)|tout bien|tout ou partie d'un
    |(?:vente|vendeur|proprietaire|acquereur) d'un (?:immeuble|bien|logement)
    |s'appliquen?t?|concernen?t? (?:les|que|uniquement|tou\w+)|obligatoires? (?:pour|dans)
    |(?:exige|requis|impose)e?s? (?:pour|dans)|bien concerne)\b"""
)
_IS_UNTICKED = wording(rf"(?:{UNTICKED})[^\t☑☒✓✔✗✘■▣⊠\]]*\Z")


def sentence_around(transcript: Transcript, start: int, end: int) -> Span:
    first, last = max(0, start - _REACH), min(len(transcript.text), end + _REACH)
    earlier = [each.end() for each in _breaks(transcript, first, start + 1) if each.end() <= start]
    later = (each.start() for each in _breaks(transcript, end, last))
    return max(earlier, default=first), next(later, last)


def _breaks(transcript: Transcript, start: int, end: int) -> Iterator[re.Match[str]]:
    for each in _BREAK.finditer(transcript.text, start, end):
        last_word = transcript.folded[max(0, each.start() - 6) : each.start()]
        if not (each[0].isspace() and _RUNS_ON.search(last_word)):
            yield each


def lead_in(transcript: Transcript, start: int) -> str:
    """The folded words of a sentence, up to there."""
    return transcript.folded[sentence_around(transcript, start, start)[0] : start]


def is_asserted(transcript: Transcript, start: int, end: int) -> bool:
    """Whether it is said of this property: not of all, nor in a condition or an empty box."""
    before = lead_in(transcript, start)
    return not (
        _CONDITION.search(before)
        or _GENERAL.search(before + transcript.folded[start:end])
        or _IS_UNTICKED.search(before)
    )
