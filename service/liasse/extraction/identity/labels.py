"""The labels on an identity paper. They are small and pale, so OCR often misreads them."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from liasse.extraction import vocabulary
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

_MEANINGS = vocabulary.table("identity")
_LABEL = LazyPattern(vocabulary.whole_words("identity"))
# A European driving licence numbers its boxes instead of naming them.
_NUMBERED = LazyPattern(r"(?<!\S)([1235]|4[a-d])\.(?= |\t|[a-z]|\d\d\.\d\d\.\d)")
_BY_NUMBER = {
    "1": "surname",
    "2": "given-names",
    "3": "birth",
    "4a": "issue",
    "4b": "expiry",
    "5": "number",
}
_BEFORE_A_TRANSLATION = LazyPattern(r"(?:\([se]\)|[ .])*/ ?")
_FIRST_WORDS = LazyPattern(r"[^/:]{5,30}?(?=(?:\(s\))? ?[/:]|\Z)")
_MENDED = [
    phrase
    for phrase, meaning in _MEANINGS.items()
    if meaning in {"given-names", "birth", "issue", "expiry"}
]
_ALIKE = 0.7


class Label(NamedTuple):
    meaning: str
    start: int
    end: int


def find_labels(transcript: Transcript) -> list[Label]:
    """A label and its translations are one."""
    folded, labels = transcript.folded, list[Label]()
    found = [Label(_MEANINGS[each[0]], *each.span()) for each in _LABEL.finditer(folded)]
    found += [*_misread(transcript, found), *_numbered(folded)]
    for label in sorted(found, key=lambda each: each.start):
        between = folded[labels[-1].end : label.start] if labels else "\n"
        goes_on = between == " " and label.meaning == labels[-1].meaning
        if goes_on or _BEFORE_A_TRANSLATION.fullmatch(between):
            labels[-1] = labels[-1]._replace(end=label.end)
        else:
            labels.append(label)
    return labels


def _numbered(folded: str) -> list[Label]:
    numbers = list(_NUMBERED.finditer(folded))
    if not any(each[1] in {"4a", "4b"} for each in numbers):
        return []
    return [Label(_BY_NUMBER.get(each[1], "other"), *each.span()) for each in numbers]


def _misread(transcript: Transcript, found: list[Label]) -> Iterator[Label]:
    known = {offset for each in found for offset in range(each.start, each.end)}
    for cell in transcript.cells:
        words = _FIRST_WORDS.match(transcript.folded, cell.start, cell.end)
        if not words or not known.isdisjoint(range(*words.span())):
            continue
        if transcript.text_of(cell).isupper() and " " not in words[0]:
            continue  # A surname may be one letter from a label.
        scorer = Levenshtein.normalized_similarity
        if near := process.extractOne(words[0], _MENDED, scorer=scorer, score_cutoff=_ALIKE):
            yield Label(_MEANINGS[near[0]], *words.span())
