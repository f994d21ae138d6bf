"""The amounts of a paper, and how they bear on one another: the features that need no language."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, groupby, pairwise, product

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES, LabelledAmount
from liasse.extraction.fields.surroundings import label_features, place_features, row_span
from liasse.extraction.fields.tax_rates import (
    CENT,
    LEGAL_RATES,
    RateLine,
    breakdowns,
    is_tax_on,
    printed_rates,
    rate_lines,
    sum_of,
)
from liasse.extraction.scoring import graded, holding
from liasse.extraction.transcript import Transcript

CASH_ROUNDING = 5 * CENT
# Totals come first or last. These bound the work on a paper with thousands of amounts.
_FIRST, _LAST, _LARGEST = 15, 45, 8
_LONGEST_BLOCK = 5
_TERMS = frozenset({"tax", "discount", "fee", "tip", "deposit", "previous", "paid", "change"})


class Sums:
    def __init__(
        self,
        transcript: Transcript,
        figures: list[Figure],
        money: list[Figure],
        labelled: list[LabelledAmount],
    ) -> None:
        self._transcript = transcript
        self._labels = {each.figure: each for each in labelled}
        self.printed = Counter(abs(each.value) for each in money)
        self.rows = [list(row) for _, row in groupby(money, key=self._row_of)]
        self.rates = printed_rates(transcript, figures)
        self.rate_lines = rate_lines(transcript, self.rates, money)
        self._known_rates = LEGAL_RATES | {each.rate.value for each in self.rate_lines}
        self._largest = sorted(self.printed, reverse=True)[:_LARGEST]
        beside = [each.figure for each in labelled if not each.is_headed]
        headed = [each.figure for each in labelled if each.is_headed]
        largest = [each for each in money if abs(each.value) in self._largest]
        kept = [*beside[:_FIRST], *beside[-_LAST:], *headed[:_FIRST], *headed[-_FIRST:]]
        self.figures = sorted({*kept, *largest[-_FIRST:], *money[-_FIRST:]})
        """Those that could be a total of some kind."""
        self.roles: dict[Decimal, set[str]] = defaultdict(set)
        for each in filter(None, map(self._labels.get, self.figures)):
            self.roles[each.value].add(each.role)

    def _row_of(self, figure: Figure) -> int:
        return self._transcript.cell_at(figure.start).row

    def role(self, figure: Figure) -> str:
        """By the label beside it."""
        label = self._labels.get(figure)
        return label.role if label and not label.is_headed else ""

    def values_of(self, *roles: str) -> set[Decimal]:
        return {value for value, own in self.roles.items() if own.intersection(roles)}

    def is_at_a_known_rate(self, net: Decimal, tax: Decimal) -> bool:
        return 0 < tax < net and any(is_tax_on(net, tax, rate) for rate in self._known_rates)

    @cached_property
    def breakdowns(self) -> list[list[RateLine]]:
        return list(breakdowns(self.rate_lines))

    @cached_property
    def summed_taxes(self) -> dict[Decimal, tuple[Figure, list[Figure]]]:
        """Where there is a line for each rate or levy: the sums of some, with their parts."""
        ends = [row[-1] for row in self.rows if row[-1] in self._labels][-_LAST:]
        lines = [each for each in ends if self._labels[each].role == "tax" and each.value]
        runs = [lines[first : first + count] for count in (2, 3, 4) for first in range(len(lines))]
        runs = [*runs[:_LAST], *([line.tax for line in each] for each in self.breakdowns[:_FIRST])]
        return {(whole := sum_of(run)).value: (whole, run) for run in runs if len(run) > 1}

    @cached_property
    def summed_nets(self) -> dict[Decimal, tuple[Figure, list[Figure]]]:
        runs = [[line.net for line in each if line.net] for each in self.breakdowns[:_FIRST]]
        runs.append([each for each in self.figures if self.role(each) == "net"])
        return {(whole := sum_of(run)).value: (whole, run) for run in runs if len(run) > 1}

    @cached_property
    def features(self) -> dict[Figure, list[str]]:
        """Of each of `figures`, whatever it is asked to be."""
        rows = {figure: row for row in self.rows for figure in row}
        neighbours = self._neighbours()
        last_of_role = {self.role(each): each for each in self.figures}
        return {
            figure: [
                *label_features(self._transcript, figure.start, figure.end),
                *place_features(self._transcript, figure.start, figure.end),
                *self._of_label(figure, is_last=last_of_role[self.role(figure)] is figure),
                *self._in_row(figure, rows[figure]),
                *neighbours[rows[figure][0]],
                *self.of_value(abs(figure.value)),
            ]
            for figure in self.figures
        }

    def _of_label(self, figure: Figure, *, is_last: bool) -> Iterator[str]:
        label = self._labels.get(figure)
        if label is None:
            yield "no role"
        elif label.is_headed:
            yield f"headed {label.role}"
        else:
            yield f"role {label.role}"
            yield f"{'last' if is_last else 'earlier'} {label.role}"
            if label.value == max(self.values_of(label.role)):
                yield f"largest {label.role}"

    def _in_row(self, figure: Figure, row: list[Figure]) -> list[str]:
        text, (start, end) = self._transcript.text, row_span(self._transcript, figure.start)
        features = holding(
            ends_row=figure is row[-1],
            smallest_in_row=len(row) > 1 and figure is min(row, key=lambda each: abs(each.value)),
            percentage_in_row="%" in text[start:end],
            with_currency=figure.currency,
            whole=figure.is_whole,
            negative=figure.value < 0,
            is_a_rate=any(figure.start == line.rate.start for line in self.rate_lines),
        )
        if not any(map(str.isalpha, text[start : figure.start])):
            # On a bent ticket, a label is read a row above its amount, or below.
            for side, offset in (("before", start - 2), ("after", end + 1)):
                first, last = row_span(self._transcript, max(0, offset))
                if not any(map(str.isdigit, text[last - 2 : last])):
                    meanings = self._transcript.meanings_in(first, last)
                    features += (f"row {side}: {meaning}" for meaning in meanings)
        return [graded("amounts in row", len(row), 2, 3, 4), *features]

    def _neighbours(self) -> dict[Figure, list[str]]:
        """By the first amount of each row: the roles of the rows around it."""
        roles = ["edge", *(self.role(row[-1]) or "no role" for row in self.rows), "edge"]
        seen = list(accumulate(roles, lambda before, role: before | {role}, initial=set[str]()))
        return {
            row[0]: [
                f"follows {roles[index]}",
                f"precedes {roles[index + 2]}",
                *(f"after a {role}" for role in seen[index + 1] & {*TOTAL_ROLES, "paid", "tax"}),
            ]
            for index, row in enumerate(self.rows)
        }

    def of_value(self, value: Decimal) -> list[str]:
        rank = self._largest.index(value) if value in self._largest else _LARGEST
        return [
            graded("rank", rank, 1, 2, 3, 5),
            graded("printed", self.printed[value], 1, 2, 3, 4),
            *(f"somewhere {role}" for role in self.roles.get(value, ())),
            *(self.arithmetic.get(value, ()) if value else ["zero"]),
        ]

    @cached_property
    def arithmetic(self) -> dict[Decimal, set[str]]:
        """By value: the sums in which it takes part."""
        found: dict[Decimal, set[str]] = defaultdict(set)
        relations = (self._by_labels(), self._by_rates(), self._by_blocks())
        for value in self.runs:
            found[value].add("sum of the rows above")
        for relation in relations:
            for value, feature in relation:
                found[value].add(feature)
        return found

    @property
    def has_a_tax_that_adds_up(self) -> bool:
        return any(feature == "gross by rate" for _, feature in self._by_rates())

    def _by_labels(self) -> Iterator[tuple[Decimal, str]]:
        terms = [(value, role) for value, own in self.roles.items() for role in own & _TERMS]
        terms += [(value, "tax") for value in self.summed_taxes]
        starts = {*self.roles, *self.summed_nets, *self._largest}
        for start, (term, role) in product(starts, terms):
            if not (start and term) or start == term:
                continue
            steps = [("plus", start + term)] * (role in {"tax", "fee", "tip", "previous"})
            steps += [("less", start - term)] * (role not in {"tax", "fee", "tip"})
            for word, result in steps:
                if result in self.printed:
                    yield from ((start, f"{word} {role} is printed"), (term, f"{role} in a sum"))
                    yield result, f"is something {word} {role}"
                    yield from (
                        (result, f"is {r} {word} {role}") for r in self.roles.get(start, ())
                    )
                    yield from (
                        (start, f"{word} {role} is {r}") for r in self.roles.get(result, ())
                    )
        for value, other in pairwise(sorted(self.roles)):
            if other - value < CASH_ROUNDING:
                for each in (value, other):
                    yield each, "before rounding" if each % CASH_ROUNDING else "after rounding"

    def _by_rates(self) -> Iterator[tuple[Decimal, str]]:
        values = {abs(each.value) for each in self.figures}
        for net, tax in product(values, repeat=2):
            if net + tax in self.printed and self.is_at_a_known_rate(net, tax):
                yield from (
                    (net, "net by rate"),
                    (tax, "tax by rate"),
                    (net + tax, "gross by rate"),
                )
        for line in self.rate_lines:
            yield abs(line.tax.value), "a rate's tax"
            if line.net:
                yield abs(line.net.value), "a rate's base"
        for name, summed in (("taxes", self.summed_taxes), ("bases", self.summed_nets)):
            for value, (_, parts) in summed.items():
                yield value, f"sum of {name}"
                if value in self.printed:
                    yield from ((abs(each.value), f"part of printed {name}") for each in parts)

    def _by_blocks(self) -> Iterator[tuple[Decimal, str]]:
        """A subtotal, then a few amounts added or taken off, then their result."""
        ends = [row[-1] for row in self.rows[-_LAST:] if row[-1].value]
        for last, result in enumerate(ends):
            changes = {Decimal()}
            for first in range(last - 1, max(0, last - _LONGEST_BLOCK), -1):
                term, start = abs(ends[first].value), abs(ends[first - 1].value)
                signs = (1,) if self.role(ends[first]) in {"tax", "fee", "tip"} else (1, -1)
                changes = {each + sign * term for each in changes for sign in signs}
                if abs(result.value) - start in changes - {0} and self.role(result):
                    yield from ((abs(result.value), "ends a block"), (start, "starts a block"))
                    yield from ((abs(each.value), "in a block") for each in ends[first:last])

    @cached_property
    def runs(self) -> dict[Decimal, list[Figure]]:
        """Each printed amount that is the sum of two or more rows in a row, with those."""
        runs: dict[Decimal, list[Figure]] = {}
        wanted = {abs(each.value) for each in self.figures if each.value}
        items = [row for row in self.rows if self.role(row[-1]) not in {"carried", "subtotal"}]
        for column in (-1, -2):
            amounts = [row[column] for row in items if len(row) >= -column and row[column].value]
            for value, run in runs_adding_up(amounts, wanted):
                is_longest = len(run) > len(runs.get(value, ()))
                if is_longest and not any(self.role(each) in TOTAL_ROLES for each in run):
                    runs[value] = run
        return runs


def runs_adding_up(
    amounts: list[Figure], sums: Set[Decimal]
) -> Iterator[tuple[Decimal, list[Figure]]]:
    """The longest stretch of two or more that comes to each sum, or to its opposite."""
    firsts: dict[Decimal, int] = {}
    longest: dict[Decimal, range] = {}
    for last, reached in enumerate(accumulate((each.value for each in amounts), initial=Decimal())):
        for value in sums:
            first = firsts.get(reached - value, firsts.get(reached + value, last))
            if last - first > max(1, len(longest.get(value, ()))):
                longest[value] = range(first, last)
        firsts.setdefault(reached, last)
    return ((value, amounts[run.start : run.stop]) for value, run in longest.items())
