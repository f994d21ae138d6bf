"""Telling a text's language by its commonest words."""

import re
from collections import Counter

_COMMON_WORDS = {
    "fr": "le la les des du et est une pour dans que qui sur par au aux avec ce il ne pas facture",
    "en": "the of and to is that for with was this by from are be it you at not your invoice",
}


def detect(text: str) -> str | None:
    counts = Counter(re.findall(r"[^\W\d_]+", text.lower()))
    scores = {code: sum(counts[w] for w in words.split()) for code, words in _COMMON_WORDS.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None
