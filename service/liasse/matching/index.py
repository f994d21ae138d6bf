"""Finding the few papers that a bank line could pay, however many there are."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from liasse.matching.evidence import MOST_DAYS_EARLY, MOST_DAYS_LATE
from liasse.matching.labels import name_words, telling_words
from liasse.matching.sides import BankLine, Payable

_STEM = 4
_MOST_NEIGHBOURS = 24  # On each side of a line's date.
_MOST_NAMESAKES = 12


class _ByDate:
    def __init__(self, papers: list[Payable]) -> None:
        self._undated = [each for each in papers if not each.date][:_MOST_NEIGHBOURS]
        self._dated = sorted((each for each in papers if each.date), key=_day)
        self._days = [_day(each) for each in self._dated]

    def around(self, day: date) -> list[Payable]:
        today = day.toordinal()
        middle = bisect_right(self._days, today)
        start = max(middle - _MOST_NEIGHBOURS, bisect_left(self._days, today - MOST_DAYS_LATE))
        end = min(middle + _MOST_NEIGHBOURS, bisect_right(self._days, today + MOST_DAYS_EARLY))
        return self._dated[start:end] + self._undated


def _day(paper: Payable) -> int:
    return paper.date.toordinal() if paper.date else 0


class PaperIndex:
    def __init__(self, papers: Iterable[Payable]) -> None:
        amounts, parties = defaultdict(list), defaultdict(list)
        self._numbered: dict[str, list[Payable]] = defaultdict(list)
        for paper in papers:
            for amount in paper.amounts:
                amounts[amount].append(paper)
            parties[paper.party_key].append(paper)
            self._numbered[paper.reference].append(paper)
        self._amounts = {amount: _ByDate(each) for amount, each in amounts.items()}
        self._parties = {key: _ByDate(each) for key, each in parties.items()}
        self._names = {key: each[0].party for key, each in parties.items() if key}
        self._stems = _parties_by_stem(self._names)
        self._named: dict[BankLine, list[str]] = {}

    def of_amount(self, amount: int, line: BankLine) -> list[Payable]:
        return self._amounts[amount].around(line.paid_on) if amount in self._amounts else []

    def cited_by(self, line: BankLine) -> list[Payable]:
        numbers = sorted(each for each in line.label.references if each in self._numbered)
        return [paper for each in numbers for paper in self._numbered[each][:_MOST_NAMESAKES]]

    def parties_named_by(self, line: BankLine) -> list[str]:
        """The keys of those whose name it gives best, and of their longer or shorter spellings."""
        if line not in self._named:
            label = line.label
            keys = {key for word in label.names for key in self._stems.get(word[:_STEM], ())}
            shares = {key: label.share_of(self._names[key]) for key in sorted(keys)}
            most = max(shares.values(), default=0)
            best = [key for key, share in shares.items() if share and share == most]
            self._named[line] = [
                key
                for key, share in shares.items()
                if share and any(key in each or each in key for each in best)
            ]
        return self._named[line]

    def names_another(self, line: BankLine, paper: Payable) -> bool:
        """Better than it does this paper's party."""
        keys, share_of = self.parties_named_by(line), line.label.share_of
        return paper.party_key not in keys and any(
            share_of(self._names[key]) > share_of(paper.party) for key in keys
        )

    def of_named_parties(self, line: BankLine) -> list[Payable]:
        return [paper for key in self.parties_named_by(line) for paper in self.of_party(key, line)]

    def of_party(self, key: str, line: BankLine) -> list[Payable]:
        return self._parties[key].around(line.paid_on) if key in self._parties else []


def _parties_by_stem(names: dict[str, str]) -> dict[str, list[str]]:
    """A stem that many share finds only those that have no rarer one."""
    stems = {
        key: {word[:_STEM] for word in telling_words(name_words(name))}
        for key, name in names.items()
    }
    counts = Counter(stem for each in stems.values() for stem in each)
    found = defaultdict(list)
    for key, own in stems.items():
        limit = max(_MOST_NAMESAKES, min(map(counts.__getitem__, own), default=0))
        for stem in own:
            if counts[stem] <= limit:
                found[stem].append(key)
    return found
