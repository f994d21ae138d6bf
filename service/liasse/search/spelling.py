"""Words as a search compares them: in plain letters, and whole where a line's end broke them."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from liasse.extraction.folding import fold

_WORD = re.compile(r"[^\W_]+")
_LINE_END = r"[-¬\xad] ?\n\s*"
_BREAK_IN_WORD = re.compile(rf"(?<=[^\W_]){_LINE_END}(?=[^\W_])")
# Unicode takes é apart, but tells only by their names that ø and ł are an o and an l.
_MARKED_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .+)?")
_INVISIBLE = frozenset({"Mn", "Cf"})


class _PlainLetters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = fold(chr(code))
        if marked := _MARKED_LETTER.fullmatch(unicodedata.name(character, "")):
            plain = marked[1].lower()
        elif unicodedata.category(character) in _INVISIBLE:
            plain = ""
        elif character.isalnum():
            plain = fold(unicodedata.normalize("NFKC", character).casefold())
        else:
            plain = character
        self[code] = self.get(ord(character), plain)
        return self[code]


_PLAIN_LETTERS = _PlainLetters(
    str.maketrans({"œ": "oe", "æ": "ae", "ð": "d", "þ": "th", "\xad": "\xad"})
)


def _plain(text: str) -> str:
    return text.translate(_PLAIN_LETTERS)


def words_of(text: str) -> list[str]:
    return _WORD.findall(_plain(text))


def rejoined_words(text: str) -> Iterator[str]:
    """The lines around each hyphen at a line's end, read without it.

    Only a dictionary could tell "servi-tude" from "Saint-Denis", so a page is indexed both ways.
    """
    marked = _BREAK_IN_WORD.sub("\0", _plain(text))
    for line in marked.split("\n"):
        if "\0" in line:
            yield from _WORD.findall(line.replace("\0", ""))


def phrase_pattern(words: list[str], *, is_prefix: bool) -> str:
    phrase = r"[\W_]+".join(f"(?:{_LINE_END})?".join(word) for word in words)
    return phrase + (r"[^\W_]*" if is_prefix else r"(?![^\W_])")


def phrase_spans(patterns: list[str], text: str) -> Iterator[tuple[int, int]]:
    """Where the phrases stand in the text, whose letters may each have become several, or none."""
    ends = list(accumulate(map(len, map(_PLAIN_LETTERS.__getitem__, map(ord, text)))))
    for match in re.finditer(rf"(?<![^\W_])(?:{'|'.join(patterns)})", _plain(text)):
        yield bisect_right(ends, match.start()), bisect_left(ends, match.end()) + 1
