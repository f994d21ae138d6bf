"""Finding a name that is spelt nearly alike, without trying all the others."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

_SAME_NAME = 90
_MOST_TRIGRAMS_LOST = 0.55
"""For each letter of a name, in any spelling that is that alike."""


class Spellings:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: list[str] = []
        self._by_trigram: dict[str, list[int]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for trigram in _trigrams(name):
            self._by_trigram[trigram].append(len(self._names))
        self._names.append(name)

    def nearest(self, name: str) -> str | None:
        """Of equals, the first to have been added."""
        rarest_first = sorted((self._by_trigram.get(each, []) for each in _trigrams(name)), key=len)
        enough = rarest_first[: int(_MOST_TRIGRAMS_LOST * len(name)) + 1]
        candidates = [self._names[index] for index in sorted(set().union(*enough))]
        found = process.extractOne(name, candidates, scorer=fuzz.ratio, score_cutoff=_SAME_NAME)
        return found[0] if found else None


def _trigrams(name: str) -> list[str]:
    padded = f"  {name}  "
    return [padded[start : start + 3] for start in range(len(padded) - 2)]
