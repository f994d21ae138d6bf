"""Choosing between links that cannot all be right."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import combinations, groupby

from liasse.matching.evidence import Evidence
from liasse.matching.sides import BankLine, Payable

_MOST_COMBINED = 10


def only_sum(
    found: list[Evidence], amount_of: Callable[[Evidence], int], wanted: int
) -> Sequence[Evidence]:
    """Two or more that add up: all of them, or the only such set, or else the oldest."""
    found = sorted(found, key=lambda each: each.paper.date or date.max)
    if len(found) > 1 and sum(map(amount_of, found)) == wanted:
        return found
    amounts = [amount_of(each) for each in found[:_MOST_COMBINED]]
    sets = [
        places
        for size in range(2, len(amounts) + 1)
        for places, parts in zip(
            combinations(range(len(amounts)), size), combinations(amounts, size), strict=True
        )
        if sum(parts) == wanted
    ]
    is_one_way = len({tuple(sorted(amounts[place] for place in each)) for each in sets}) == 1
    return [found[place] for place in sets[0]] if is_one_way else ()


def unrivalled(pairs: list[Evidence]) -> list[Evidence]:
    lines, papers = Counter(each.line for each in pairs), Counter(each.paper for each in pairs)
    return [each for each in pairs if lines[each.line] == papers[each.paper] == 1]


def assign(pairs: list[Evidence]) -> Iterator[Evidence]:
    """Each line and each paper once: by the fuller name, then in turn, then by the nearer date."""
    in_turn = _in_turn(pairs)

    def rank(each: Evidence) -> tuple[bool, float, bool, int]:
        is_expected = each.line.amount == each.paper.expected
        return not is_expected, -each.name_share, each not in in_turn, each.days_off

    taken: set[BankLine | Payable] = set()
    for _, equals in groupby(sorted(pairs, key=rank), key=rank):
        free = [each for each in equals if taken.isdisjoint((each.line, each.paper))]
        parties = defaultdict(set)
        for each in free:
            parties[each.line].add(each.paper.party_key)
        for each in free:
            if len(parties[each.line]) > 1:
                taken.add(each.line)
            elif taken.isdisjoint((each.line, each.paper)):
                taken |= {each.line, each.paper}
                yield each


def _in_turn(pairs: list[Evidence]) -> set[Evidence]:
    """As many equal payments to a party as it has equal papers: the first pays the first."""
    series = defaultdict(list)
    for each in pairs:
        series[each.paper.party_key, each.line.amount].append(each)
    found: set[Evidence] = set()
    for group in series.values():
        lines = list(dict.fromkeys(each.line for each in group))
        papers = sorted(dict.fromkeys(e.paper for e in group), key=lambda e: e.date or date.max)
        turns = set(map(Evidence, lines, papers))
        if len(lines) == len(papers) and turns <= set(group):
            found |= turns
    return found
