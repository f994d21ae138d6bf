"""Reading one name, and telling its surname from its given names."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from liasse.extraction import vocabulary
from liasse.extraction.entities.proper_names import WORD
from liasse.extraction.folding import fold
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.people.person import Person

_KINDS = vocabulary.table("name-words")
_PARTICLES = frozenset(word for word, kind in _KINDS.items() if kind == "particle")
_NEXT_WORD = LazyPattern(
    rf"(?P<gap>\s*,?\s*)(?P<word>(?:[dl]['’])?{WORD}(?:-\s*\n\s*{WORD})?|[a-z]{{2,3}}\b(?!['’]))"
)
_LABEL_END = LazyPattern(r" ?(?:\(\w+\))? ?:")
# Where apostrophes are not printed, as in "D ARC".
_ELIDED = frozenset("DLNO")
_CAPITALS = LazyPattern(r" [A-Z]{2}")
_LINE_END = LazyPattern(r"[ \t]*(?:\n|\Z)")
_OPENING = frozenset({"van", "von", "le", "el", "al", "ben"})  # Others may join two surnames.
_MOST_WORDS = 8


class NameWord(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_particle(self) -> bool:
        return fold(self.text) in _PARTICLES or self.text in _ELIDED

    @property
    def is_in_capitals(self) -> bool:
        return re.sub(r"^(?:[dl]['’]|Ma?c)", "", self.text).isupper()

    @property
    def is_a_given_name(self) -> bool:
        return all(_KINDS.get(part) == "given" for part in fold(self.text).split("-"))


def name_words(text: str, start: int, *, wraps: bool = True) -> list[NameWord]:
    """Those of the name that starts there. In a sentence, it `wraps` onto the next line."""
    words: list[NameWord] = []
    for gap, word in _following_words(text, start):
        if word.text.islower() and not word.is_particle:
            break
        if words and not _continues(text, words, gap, word, wraps=wraps):
            break
        if "," in gap and not words:
            break
        words.append(word)
    while len(words) > 1 and words[-1].is_particle and not _is_a_surname_too(words):
        words.pop()
    return [] if all(each.text.islower() for each in words) else words


def listed_given_names(text: str, start: int) -> list[NameWord]:
    """Where nothing else can stand, as in a box or in brackets, commas only part them."""
    words = takewhile(
        lambda each: "\t" not in each[0] and "\n" not in each[0], _following_words(text, start)
    )
    return list(takewhile(lambda word: not word.text.islower(), (word for _, word in words)))


def _following_words(text: str, start: int) -> Iterator[tuple[str, NameWord]]:
    skipped = ""
    for _ in range(_MOST_WORDS):
        match = _NEXT_WORD.match(text, start)
        if not match or _KINDS.get(fold(match["word"])) == "never":
            return
        start = match.end()
        if _LABEL_END.match(text, start) and match["gap"] != " ":
            return
        is_elided = match["word"] in _ELIDED and _CAPITALS.match(text, start)
        if (
            len(match["word"]) == 1 and not is_elided
        ):  # An initial, or a speck that OCR took for a letter.
            skipped += match["gap"]
            start += text.startswith(".", start)
            continue
        yield (
            skipped + match["gap"],
            NameWord(re.sub(r"\s", "", match["word"]), *match.span("word")),
        )
        skipped = ""


def _is_a_surname_too(words: list[NameWord]) -> bool:
    """As in "Anne LE"."""
    return words[-1].is_in_capitals and not any(each.is_in_capitals for each in words[:-1])


def _continues(text: str, words: list[NameWord], gap: str, word: NameWord, *, wraps: bool) -> bool:
    named = [each for each in words if not each.is_particle]
    cases = [each.is_in_capitals for each in named]
    has_both_parts = len(set(cases)) > 1
    if has_both_parts and (word.is_in_capitals != cases[-1] or word.text.islower()):
        return cases[-1] and word.text.islower() and _precedes_capitals(text, word)
    if "," in gap:
        lacks_surname = not any(cases) and _precedes_capitals(text, word._replace(end=word.start))
        return lacks_surname or (word.is_a_given_name and not (has_both_parts and cases[-1]))
    if not re.search(r"[\n\t]", gap):
        return True
    if words[-1].is_particle or (len(words) == 1 and "\n" in gap and words[0].is_a_given_name):
        return True
    if not wraps:
        return "\n" in gap and _ends_given_names(text, words[-1], word)
    if len(named) == 1 and word.is_a_given_name:
        return True
    if not any(cases):
        is_unfinished = all(each.is_a_given_name for each in named) or len(named) == 1
        return is_unfinished or _precedes_capitals(text, word._replace(end=word.start))
    return "\n" in gap and text.startswith(",", word.end) and word.is_in_capitals == cases[-1]


def _ends_given_names(text: str, last: NameWord, word: NameWord) -> bool:
    """Whether a narrow column has pushed them onto a line of their own."""
    line = [word]
    for gap, each in _following_words(text, word.end):
        if gap != " ":
            break
        line.append(each)
    row = text[text.rfind("\n", 0, last.start) + 1 : last.start]
    is_in_a_table = len([cell for cell in row.split("\t") if cell.strip()]) > 1
    are_given = all(each.is_a_given_name for each in line) or (is_in_a_table and len(line) == 1)
    return last.is_a_given_name and are_given and bool(_LINE_END.match(text, line[-1].end))


def _precedes_capitals(text: str, word: NameWord) -> bool:
    """Whether a surname in capitals comes after more given names, or particles."""
    for gap, each in _following_words(text, word.end):
        if each.is_in_capitals:
            return "," not in gap
        if each.text.islower() and not each.is_particle:
            break
    return False


def person_named(words: Sequence[NameWord], *, surname_first: bool = False) -> Person:
    """`surname_first` is the paper's habit, for a name whose case and words do not tell."""
    surname = _surname_among(words, surname_first=surname_first)
    return Person(
        words[0].start,
        words[-1].end,
        joined(surname),
        (surname[0].start, surname[-1].end),
        joined([each for each in words if each not in surname]),
    )


def joined(words: Sequence[NameWord]) -> str:
    return " ".join(each.text for each in words)


def _surname_among(words: Sequence[NameWord], *, surname_first: bool) -> Sequence[NameWord]:
    named = [each for each in words if not each.is_particle]
    if len(named) < 2 and not any(each.is_a_given_name for each in named[: len(words) - 1]):
        return words
    if any(each.is_in_capitals for each in words) and not all(e.is_in_capitals for e in named):
        return [each for each in words if each.is_in_capitals or each.text.islower()]
    if named[0].is_a_given_name != named[-1].is_a_given_name and not words[0].is_particle:
        surname_first = named[-1].is_a_given_name
    if surname_first or words[0].is_particle:
        after = words.index(named[0]) + 1
        more = list(takewhile(lambda each: not each.is_a_given_name, words[after:]))
        return words[: after + len(more)] if after + len(more) < len(words) else words[:after]
    if not named[0].is_a_given_name and len(named) == len(words):
        return words[-1:]
    if particle := next((each for each in words[1:-1] if each.is_particle), None):
        before = words[: words.index(particle)]
        if len(before) < 3 and not words[1].is_a_given_name and fold(particle.text) in _OPENING:
            return words[len(before) :]
    given = 1 + len(list(takewhile(lambda each: each.is_a_given_name, words[1:-1])))
    return words[given:]
