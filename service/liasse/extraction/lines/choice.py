"""Which rows are lines: the scorer weighs each, and their sum settles the doubtful ones."""

import math
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import compress, product
from typing import NamedTuple

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES
from liasse.extraction.fields.labels import is_all_terms
from liasse.extraction.fields.sums import runs_adding_up
from liasse.extraction.lines.rows import Row
from liasse.extraction.paper_type import Paper, Totals
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import Candidate, Question, graded, holding
from liasse.models.fields import format_amount

SAME_COLUMN = 0.025
_SUMS = frozenset({*TOTAL_ROLES, "subtotal", "net", "carried"})
_PASSED = _SUMS | {"paid", "tax"}
_LONG_WORD = LazyPattern(r"[^\W\d]{4}")
_INDENTED = 0.4
_MOST_IN_DOUBT = 6
_ODDS_OF_ADDING_UP = 30
_NEARLY_NEVER = 1e-6


class Line(NamedTuple):
    row: Row
    amount: Figure
    odds: float


class LineChooser:
    def __init__(self, paper: Paper, totals: Totals, rows: list[Row]) -> None:
        self._paper, self._transcript, self._rows = paper, paper.transcript, rows
        named = {"total": totals.total, "net": totals.net, "tax": totals.tax}
        self._named = {name: each for name, each in named.items() if each}
        self._targets = dict.fromkeys(paper.sums.values_of("subtotal", "net"), "a subtotal")
        self._targets |= {abs(e.value): name for name, e in self._named.items() if name != "tax"}
        self._of_rates = {each for line in paper.sums.rate_lines for each in (line.tax, line.net)}
        self._in_columns = self._columns_that_add_up()
        self._in_runs: dict[Figure, list[str]] = defaultdict(list)
        for value, name in self._targets.items():
            for each in paper.sums.runs.get(value, ()):
                self._in_runs[each].append(name)

    def lines(self) -> list[Line]:
        ranked = sorted(self._weighed(), key=lambda line: abs(math.log(line.odds)))
        doubtful = ranked[:_MOST_IN_DOUBT]
        clear = [line for line in ranked[_MOST_IN_DOUBT:] if line.odds > 1]
        so_far = sum(line.amount.value for line in clear)

        def odds(taken: list[Line]) -> float:
            adds_up = abs(so_far + sum(line.amount.value for line in taken)) in self._targets
            bonus = _ODDS_OF_ADDING_UP if adds_up and (clear or taken) else 1
            return bonus * math.prod(line.odds for line in taken)

        ways = product((False, True), repeat=len(doubtful))
        best = max((list(compress(doubtful, way)) for way in ways), key=odds)
        return sorted([*clear, *best], key=lambda line: line.amount)

    def _columns_that_add_up(self) -> dict[Figure, str]:
        """The amounts that stand one over another and add up to a total, with its name."""
        items = [row for row in self._rows if row.role not in _SUMS or row.has_a_product]
        amounts = (each for row in items for each in row.factors)
        edges = {each: self._transcript.locate(each.start, each.end)[1].right for each in amounts}
        columns: list[list[Figure]] = []
        for each in sorted(edges, key=edges.__getitem__):
            if not columns or edges[each] - edges[columns[-1][-1]] > SAME_COLUMN:
                columns.append([])
            columns[-1].append(each)
        return {
            each: self._targets[value]
            for column in columns
            for value, run in runs_adding_up(sorted(column), self._targets.keys() - {Decimal()})
            for each in run
        }

    def _weighed(self) -> Iterator[Line]:
        passed: set[str] = set()
        for index, row in enumerate(self._rows):
            if index and row.header is not self._rows[index - 1].header:
                passed = {f"{each}, under another header" for each in passed & _SUMS}
            words = " ".join(map(self._transcript.text_of, row.description))
            if self._is_a_sum(row):
                passed = passed | ({row.role} & _PASSED)
                continue
            shared = [*self._of_row(index), *(f"after {each}" for each in passed)]
            candidates = [
                Candidate(
                    format_amount(e.value), e[:2], [*shared, *self._of_amount(row, e)], key=words
                )
                for e in row.factors
            ]
            *shares, none = self._paper.scorer.shares(
                Question("line", self._paper.layout, candidates)
            )
            odds = max(1 - none, _NEARLY_NEVER) / max(none, _NEARLY_NEVER)
            yield Line(row, list(row.factors)[shares.index(max(shares))], odds)
            passed = passed | ({row.role} & _PASSED)

    def _is_a_sum(self, row: Row) -> bool:
        """Its label says so and nothing else."""
        own = [cell for cell in row.description if cell.row == row.number]
        is_plain = any(is_all_terms(self._transcript, cell) for cell in own)
        return row.role in _SUMS and is_plain and not row.has_a_product

    def _of_row(self, index: int) -> Iterator[str]:
        row, transcript = self._rows[index], self._transcript
        yield f"role {row.role or 'none'}" + (
            ", with a product" if row.role and row.has_a_product else ""
        )
        yield graded("amounts in row", len(row.factors), 2, 3)
        yield graded("cells", len(transcript.cells_in(*row.span)), 2, 3, 4)
        for side, near in (("follows", index - 1), ("precedes", index + 1)):
            yield from (f"{side} {e.role or 'no role'}" for e in self._rows[near : near + 1])
        for cell in row.description[-1:]:
            yield graded("description", cell.end - cell.start, 6, 14, 45, 80)
            yield from holding(
                described_elsewhere=cell.row != row.number,
                known_words_alone=is_all_terms(transcript, cell),
                indented=transcript.box(cell).left > _INDENTED,
            )
        yield from holding(
            has_a_header=row.header.titles,
            before_any_header=self._rows[-1].header.titles and not row.header.titles,
            no_description=not row.description,
            text_follows=_LONG_WORD.search(transcript.text, row.last_amount.end, row.span[1]),
            percentage="%" in transcript.text[slice(*row.span)],
        )

    def _of_amount(self, row: Row, amount: Figure) -> Iterator[str]:
        value, total, factors = abs(amount.value), self._named.get("total"), row.factors[amount]
        yield f"{sum(each >= amount for each in row.factors)} from the end"
        yield from (f"under {each}" for each in row.header.over(self._transcript, *amount[:2]))
        yield from (f"is the {name}" for name, e in self._named.items() if abs(e.value) == value)
        yield from (f"rows add up to {name}" for name in self._in_runs.get(amount, ()))
        if amount in self._in_columns:
            yield f"column adds up to {self._in_columns[amount]}"
        elif self._in_columns:
            yield "outside the column that adds up"
        yield from holding(
            product=factors.is_proven,
            product_of_another=row.has_a_product and not factors.is_proven,
            has_a_quantity=factors.quantity,
            zero=not value,
            against_the_total=total and total.value * amount.value < 0,
            over_the_total=total and value > abs(total.value),
            a_rates_line=amount in self._of_rates,
            is_a_chosen_figure=amount in self._named.values(),
        )
