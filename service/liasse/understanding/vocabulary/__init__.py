"""The words of each language, kept as data in the files beside this one, and where a text has them.

A file maps each meaning to its phrases, parted by commas. Case, accents and punctuation do not
count, the longest phrase wins, and `*word` stands for any compound that ends so.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from liasse.understanding.folding import fold

# The first alternative is a title set in spaced letters.
_TOKEN = re.compile(r"\b(?:[a-z] ){4,30}[a-z]\b|[^\W\d_]+|\d+|[#°&\n\t,;]")


class Term(NamedTuple):
    start: int
    end: int
    meanings: frozenset[str]


@dataclass(slots=True)
class _Node:
    meanings: frozenset[str] = frozenset()
    next: dict[str, "_Node"] = field(default_factory=dict)


@cache
def _files() -> list[dict[str, Any]]:
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return [tomllib.loads(file.read_text("utf-8")) for file in found if file.name.endswith(".toml")]


def _entries(section: str) -> Iterator[tuple[str, str]]:
    for file in _files():
        for key, phrases in file.get(section, {}).items():
            yield from ((phrase.strip(), key) for phrase in fold(phrases).split(","))


@cache
def table(section: str) -> dict[str, str]:
    """From each folded phrase of a section, such as `months`, to its key."""
    return dict(_entries(section))


def any_of(section: str) -> str:
    """A pattern for the section's phrases."""
    return "|".join(map(re.escape, sorted(table(section), key=len, reverse=True)))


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


def find_terms(folded: str) -> list[Term]:
    root, endings = _tree()
    suffixes = tuple(endings)
    matches = list(_TOKEN.finditer(folded))
    tokens = [*(match[0].replace(" ", "") for match in matches), ""]
    terms, reached = [], 0
    for first, token in enumerate(tokens):
        node = root.next.get(token)
        if node is None and token.endswith(suffixes):
            node = next(node for ending, node in endings.items() if token.endswith(ending))
        if node is None or first < reached:
            continue
        last, meanings = first, None
        while node:
            last += 1
            if node.meanings:
                reached, meanings = last, node.meanings
            node = node.next.get(tokens[last])
        if meanings:
            terms.append(Term(matches[first].start(), matches[reached - 1].end(), meanings))
    return terms
