"""The words of each language, kept as data in the files beside this one, and where a text has them.

A file maps each meaning to its phrases, parted by commas. Case, accents and punctuation do not
count, the longest phrase wins, and `*word` stands for any compound that ends so. Its `homographs`
are something else in other languages, so they count in a text of its own language alone.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate, compress, groupby
from typing import Any

from msgspec import Struct, field
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.patterns import LazyPattern

# The first branch is only a short cut for most words. A title set in spaced letters is one token.
_TOKEN = LazyPattern(
    r"([a-z][a-z]++[^\W\d_]*+|[^\W\d_](?:(?: [a-z]\b){4,30}|[^\W\d_]*+)|\d+|[#°&\n\t,;])"
)
_BLANK_LINE = "\n\n"
_SHORTEST_MENDED = 5


class Term(Struct, frozen=True, order=True, gc=False):
    start: int
    end: int
    meanings: frozenset[str]

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class _Node(Struct):
    meanings: frozenset[str] = frozenset()
    next: dict[str, "_Node"] = field(default_factory=dict)


@cache
def _files() -> dict[str, dict[str, Any]]:
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in found
        if file.name.endswith(".toml")
    }


@cache
def foreign_homographs(language: str | None, section: str) -> frozenset[str]:
    """The words of a section that do not count in a text of that language."""
    words = {
        code: set(file.get("homographs", "").split(", ")) & dict(_phrases(code, section)).keys()
        for code, file in _files().items()
    }
    return frozenset(set().union(*words.values()) - words.get(language, set()) if language else ())


def _entries(section: str) -> Iterator[tuple[str, str]]:
    return (entry for code in _files() for entry in _phrases(code, section))


@cache
def _phrases(language: str, section: str) -> list[tuple[str, str]]:
    return [
        (phrase.strip(), key)
        for key, phrases in _files()[language].get(section, {}).items()
        for phrase in fold(phrases).split(",")
    ]


@cache
def table(section: str) -> dict[str, str]:
    """From each folded phrase of a section, such as `months`, to its key."""
    return dict(_entries(section))


def nearest_meaning(word: str, *meanings: str) -> str | None:
    """Of a word that OCR has a letter wrong in."""
    phrases = _phrases_of(meanings)
    match = process.extractOne(word, phrases.keys(), scorer=Levenshtein.distance, score_cutoff=1)
    return phrases[match[0]] if match else None


@cache
def _phrases_of(meanings: tuple[str, ...]) -> dict[str, str]:
    entries = ((alphanumeric(phrase), key) for phrase, key in _entries("terms") if key in meanings)
    return {phrase: key for phrase, key in entries if len(phrase) >= _SHORTEST_MENDED}


def any_of(section: str) -> str:
    """A pattern for the section's phrases."""
    return "|".join(map(re.escape, sorted(table(section), key=len, reverse=True)))


def whole_words(section: str) -> str:
    """The same between word ends. Each branch starts with its letter, so the engine skips ahead."""
    phrases = sorted(table(section), key=lambda phrase: (phrase[0], -len(phrase)))
    branches = (
        f"{re.escape(first)}(?<![a-z].)(?:{'|'.join(re.escape(each[1:]) for each in group)})"
        for first, group in groupby(phrases, key=lambda phrase: phrase[0])
    )
    return f"(?:{'|'.join(branches)})(?![a-z])"


@cache
def _tree() -> tuple[_Node, dict[str, _Node]]:
    root, endings = _Node(), {}
    for phrase, meaning in _entries("terms"):
        node = root
        for token in _TOKEN.findall(phrase):
            node = node.next.setdefault(token, _Node())
        node.meanings |= {meaning}
        if phrase.startswith("*"):
            endings[phrase[1:]] = node
    return root, endings


def _node_for(token: str) -> _Node | None:
    """Where the phrases that start with it start in the tree."""
    root, endings = _tree()
    node = root.next.get(token)
    if node is None and len(token) > 5:
        node = root.next.get(token.replace(" ", ""))
        if node is None and token.endswith(tuple(endings)):
            node = next(node for ending, node in endings.items() if token.endswith(ending))
    return node


def find_terms(folded: str, language: str | None = None) -> list[Term]:
    foreign, node_for = foreign_homographs(language, "terms"), cache(_node_for)
    terms, offset = list[Term](), 0
    # A long text's million tokens are slow to hold all at once.
    for paragraph in folded.split(_BLANK_LINE):
        pieces = _TOKEN.split(paragraph)  # What lies between tokens, and the tokens, in turn.
        ends = list(accumulate(map(len, pieces), initial=offset))
        tokens = [*pieces[1::2], ""]
        nodes, reached = list(map(node_for, tokens)), 0
        for first in compress(range(len(tokens)), nodes):
            if first < reached:
                continue
            node, last, meanings = nodes[first], first, None
            while node:
                last += 1
                if node.meanings:
                    reached, meanings = last, node.meanings
                node = node.next.get(tokens[last])
            if meanings and not (reached == first + 1 and tokens[first] in foreign):
                terms.append(Term(ends[2 * first + 1], ends[2 * reached], meanings))
        offset = ends[-1] + len(_BLANK_LINE)
    return terms
