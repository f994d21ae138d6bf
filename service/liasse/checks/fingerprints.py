"""What tells two papers apart, and an index that finds the few of which one could be a copy."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from liasse.extraction.folding import alphanumeric
from liasse.filed_paper import FiledPaper

SAME_TEXT = 0.9
_LOOKALIKES = str.maketrans("oilsb", "01158")
_MOST_A_MARK = 20
"""A mark that more papers bear tells little, and leads only to the latest of them."""
_ANY = "*"


@dataclass(frozen=True, eq=False)
class Fingerprint:
    filed: FiledPaper

    @cached_property
    def date(self) -> str:
        return self.filed.value("date")

    @cached_property
    def number(self) -> str:
        return alphanumeric(self.filed.value("number")).translate(_LOOKALIKES)

    @cached_property
    def sketch(self) -> frozenset[str]:
        return frozenset(self.filed.paper.features.sketch.split())

    def has_text_of(self, other: "Fingerprint") -> bool:
        shared, size = self.sketch & other.sketch, max(1, len(self.sketch), len(other.sketch))
        if len(shared) / size < SAME_TEXT:
            return False
        sample = sorted(self.sketch | other.sketch)[:size]
        return len(shared.intersection(sample)) / size >= SAME_TEXT


class FingerprintIndex:
    """A copy shares a mark with its original, and has no other date or number."""

    def __init__(self, papers: Iterable[Fingerprint]) -> None:
        """`papers` are all that will be added or looked for. They tell which words are rare."""
        counts = Counter(word for paper in papers for word in paper.sketch)
        rarest_first = sorted(counts, key=lambda word: (counts[word], word))
        self._ranks = {word: rank for rank, word in enumerate(rarest_first)}
        self._places: dict[Fingerprint, int] = {}
        self._bearers: dict[tuple[str, str, str], deque[Fingerprint]]
        self._bearers = defaultdict(lambda: deque(maxlen=_MOST_A_MARK))

    def add(self, paper: Fingerprint) -> None:
        self._places[paper] = len(self._places)
        for key in product(self._marks(paper), (paper.date, _ANY), (paper.number, _ANY)):
            self._bearers[key].append(paper)

    def candidates_for(self, paper: Fingerprint) -> list[Fingerprint]:
        """In the order in which they were added."""
        dates, numbers = ((each, "") if each else (_ANY,) for each in (paper.date, paper.number))
        keys = product(self._marks(paper), dates, numbers)
        found = {each for key in keys for each in self._bearers.get(key, ())}
        return sorted(found, key=self._places.__getitem__)

    def _marks(self, paper: Fingerprint) -> Iterator[str]:
        # Texts that differ by so many words at most must share one among so many and one more.
        differing = math.ceil((1 - SAME_TEXT) * len(paper.sketch))
        yield from sorted(paper.sketch, key=self._ranks.__getitem__)[: differing + 1]
        yield paper.filed.paper.features.sketch
        if paper.number:
            sellers = {"", paper.filed.seller_name, paper.filed.seller_id}
            yield from (f"#{paper.number} {seller}" for seller in sellers)
