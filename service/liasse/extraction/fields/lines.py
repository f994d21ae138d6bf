"""The lines of a bill: the scorer weighs each row, and their sum settles doubts."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, groupby, pairwise, product

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES
from liasse.extraction.fields.labels import is_all_terms
from liasse.extraction.fields.line_cells import (
    Factors,
    Header,
    Number,
    description_in,
    factors_of,
    is_a_code,
    tax_rate_of,
)
from liasse.extraction.fields.pump_line import pump_line
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.fields.totals import Totals
from liasse.extraction.paper_type import Paper
from liasse.extraction.scoring import Candidate, Question, graded, holding
from liasse.extraction.transcript import Cell
from liasse.models.fields import format_amount
from liasse.models.papers import LineItem

_TITLES = frozenset({"item", "quantity", "unit-price", "amount", "total"})
_SUMS = frozenset({*TOTAL_ROLES, "subtotal", "net", "carried"})
_LAST_AMOUNTS = 3
_SAME_COLUMN = 0.025
_MOST_WRAPPED_ROWS = 3
_LONGEST_FACTORS = 22
_AROUND_A_DESCRIPTION = re.compile(r"\A ?[xX*]? |\A\*|(?: [xXà]|[ .:(@$€£*-])+\Z")
_MOST_IN_DOUBT = 6
_ODDS_OF_ADDING_UP = 30


@dataclass
class _Row:
    amounts: list[Figure]
    span: tuple[int, int]
    header: Header
    factors: dict[Figure, Factors]
    description: list[Cell]


def find_lines(paper: Paper, totals: Totals) -> list[LineItem]:
    if totals.total and (line := pump_line(paper.transcript, totals.total)):
        return [line]
    finder = _Lines(paper, totals)
    return [finder.item(row, amount) for row, amount in finder.chosen()]


class _Lines:
    def __init__(self, paper: Paper, totals: Totals) -> None:
        self._paper, self._transcript, self._sums = paper, paper.transcript, paper.sums
        named = {"total": totals.total, "net": totals.net, "tax": totals.tax}
        self._named = {name: each for name, each in named.items() if each}
        self._targets = dict.fromkeys(self._sums.values_of("subtotal", "net"), "a subtotal")
        self._targets |= {abs(e.value): name for name, e in self._named.items() if name != "tax"}
        self._is_a_refund = bool(totals.total and totals.total.value < 0)
        self._with_money = {self._transcript.cell_at(row[0].start).row for row in self._sums.rows}
        self._headers = list(self._find_headers())
        self._rows = list(self._find_rows())
        self._in_runs = self._runs_by_column()

    def _find_headers(self) -> Iterator[tuple[int, Header]]:
        transcript, reached = self._transcript, -9
        above: list[tuple[float, float, set[str]]] = []
        for _, terms in groupby(
            transcript.terms(*_TITLES), lambda t: transcript.cell_at(t.start).row
        ):
            first, *others = terms
            start, end = row_span(transcript, first.start)
            meanings = transcript.meanings_in(start, end)
            cells = transcript.cells_in(start, end)
            is_titles = len(cells) > 1 and (others or len(cells) > 2 or "item" in meanings)
            if is_titles and not re.search(r"\d[.,]\d\d", transcript.text[start:end]):
                titles = [each for cell in cells for each in self._titles_in(cell)]
                is_second_row = start - reached <= 2
                above = [*titles, *above] if is_second_row else titles
                reached = end
                yield end, Header(above)

    def _titles_in(self, cell: Cell) -> Iterator[tuple[float, float, set[str]]]:
        """Close titles are read as one cell."""
        transcript = self._transcript
        terms = transcript.terms_in(cell.start + 1, cell.end)
        starts = [
            t.start
            for t in terms
            if t.meanings & {"quantity", "unit-price", "tax", "item", "discount"}
        ]
        if not transcript.meanings_in(cell.start, starts[0] if starts else cell.end) & {
            "quantity",
            "unit-price",
            "item",
            "reference",
        }:
            starts = []
        for start, end in pairwise([cell.start, *starts, cell.end]):
            box = transcript.locate(start, end)[1]
            yield box.left, box.right, transcript.meanings_in(start, end)

    def _find_rows(self) -> Iterator[_Row]:
        headers, header = self._headers[::-1], Header([])
        for amounts in self._sums.rows:
            span = row_span(self._transcript, amounts[0].start)
            while headers and headers[-1][0] < span[0]:
                header = headers.pop()[1]
            around = [self._row_at(span[0] - 2), self._row_at(span[1] + 1)]
            products = [
                each
                for each in around
                if re.search(r"(?i)\d\D{0,5}[x@*×à] ?\W?\d", self._transcript.text[slice(*each)])
            ]
            last = amounts[-_LAST_AMOUNTS:]
            factors = {
                e: factors_of(self._transcript, e, header, [] if header.cells else products)
                for e in last
            }
            yield _Row(last, span, header, factors, self._description(span, amounts[-1], header))

    def _row_at(self, offset: int) -> tuple[int, int]:
        return row_span(self._transcript, self._transcript.cell_at(max(0, offset)).start)

    def _description(self, span: tuple[int, int], amount: Figure, header: Header) -> list[Cell]:
        """On its own row, or else on the nearest one that has no amount."""
        transcript = self._transcript
        own = description_in(transcript, span[0], amount.start, header)
        if own and not is_a_code(transcript, own):
            return [own]
        before, after = self._row_at(span[0] - 2), self._row_at(span[1] + 2)
        for start, end in (before, after):
            is_header = any(end == each for each, _ in self._headers[:50])
            is_free = transcript.cell_at(start).row not in self._with_money and not is_header
            if is_free and (near := description_in(transcript, start, end, header)):
                return [near]
        return [own] if own else []

    def _runs_by_column(self) -> dict[Figure, str]:
        """The amounts that stand one over another and add up to a total, with its name."""
        items = [
            e
            for row in self._rows
            if self._sums.role(row.amounts[-1]) not in _SUMS
            or any(f.is_proven for f in row.factors.values())
            for e in row.amounts
        ]
        edges = {each: self._transcript.locate(each.start, each.end)[1].right for each in items}
        columns: list[list[Figure]] = []
        for each in sorted(items, key=edges.__getitem__):
            if not columns or edges[each] - edges[columns[-1][-1]] > _SAME_COLUMN:
                columns.append([])
            columns[-1].append(each)
        found: dict[Figure, str] = {}
        for column in map(sorted, columns):
            firsts: dict[Decimal, int] = {}
            for last, reached in enumerate(
                accumulate((e.value for e in column), initial=Decimal())
            ):
                for target, name in self._targets.items():
                    first = firsts.get(reached - target, firsts.get(reached + target, last))
                    if target and last - first > 1:
                        found |= dict.fromkeys(column[first:last], name)
                firsts.setdefault(reached, last)
        return found

    def _features(self, index: int, amount: Figure, passed: set[str]) -> Iterator[str]:
        row, sums, transcript = self._rows[index], self._sums, self._transcript
        value, role = abs(amount.value), sums.role(row.amounts[-1])
        yield f"{len(row.amounts) - row.amounts.index(amount)} from the end"
        yield graded("amounts in row", len(row.amounts), 2, 3)
        yield graded("cells", len(transcript.cells_in(*row.span)), 2, 3, 4)
        yield from (
            f"under {each}" for each in row.header.over(transcript, amount.start, amount.end)
        )
        yield from (f"after {each}" for each in passed)
        yield from (f"is the {name}" for name, e in self._named.items() if abs(e.value) == value)
        if amount in self._in_runs:
            yield f"column adds up to {self._in_runs[amount]}"
        elif self._in_runs:
            yield "outside the column that adds up"
        yield from (f"rows add up to {name}" for name in self._in_rows.get(amount, ()))
        for side, near in (
            ("follows", self._rows[index - 1 : index]),
            ("precedes", self._rows[index + 1 : index + 2]),
        ):
            yield from (f"{side} {sums.role(each.amounts[-1]) or 'no role'}" for each in near)
        for cell in row.description:
            yield graded("description", cell.end - cell.start, 6, 14, 45, 80)
            yield from holding(
                described_elsewhere=not row.span[0] <= cell.start < row.span[1],
                known_words_alone=is_all_terms(transcript, cell),
                indented=transcript.box(cell).left > 0.4,
            )
        total = self._named.get("total")
        yield f"role {role or 'none'}{', with a product' * bool(role and row.factors[amount].is_proven)}"
        yield from holding(
            product=row.factors[amount].is_proven,
            product_of_another=not row.factors[amount].is_proven
            and any(e.is_proven for e in row.factors.values()),
            has_a_quantity=row.factors[amount].quantity,
            has_a_header=row.header.cells,
            before_any_header=self._headers and not row.header.cells,
            no_description=not row.description,
            zero=not value,
            against_the_total=total and total.value * amount.value < 0,
            over_the_total=total and value > abs(total.value),
            a_rates_line=amount in self._of_rates,
            is_a_chosen_figure=amount in self._named.values(),
            text_follows=re.search(
                r"[^\W\d]{4}", transcript.text[row.amounts[-1].end : row.span[1]]
            ),
            percentage="%" in transcript.text[slice(*row.span)],
        )

    def _weighed(self) -> Iterator[tuple[float, _Row, Figure]]:
        self._of_rates = {f for line in self._sums.rate_lines for f in (line.tax, line.net)}
        self._in_rows: dict[Figure, list[str]] = {}
        for value, name in self._targets.items():
            for each in self._sums.runs.get(value, ()):
                self._in_rows.setdefault(each, []).append(name)
        passed: set[str] = set()
        for index, row in enumerate(self._rows):
            if index and row.header is not self._rows[index - 1].header:
                passed = {f"{each}, under another header" for each in passed & _SUMS}
            words = " ".join(map(self._transcript.text_of, row.description))
            candidates = [
                Candidate(
                    format_amount(e.value), e[:2], list(self._features(index, e, passed)), key=words
                )
                for e in row.amounts
            ]
            *shares, _ = self._paper.scorer.shares(Question("line", self._paper.layout, candidates))
            yield sum(shares), row, row.amounts[shares.index(max(shares))]
            passed = passed | ({self._sums.role(row.amounts[-1])} & {*_SUMS, "paid", "tax"})

    def chosen(self) -> list[tuple[_Row, Figure]]:
        weighed = list(self._weighed())
        shares = [min(max(share, 1e-6), 1 - 1e-6) for share, *_ in weighed]
        doubtful = sorted(range(len(shares)), key=lambda i: abs(shares[i] - 0.5))[:_MOST_IN_DOUBT]
        clear = {i for i, share in enumerate(shares) if share > 0.5} - set(doubtful)
        so_far = sum(weighed[i][2].value for i in clear)

        def odds(taken: list[int]) -> float:
            adds_up = abs(so_far + sum(weighed[i][2].value for i in taken)) in self._targets
            bonus = _ODDS_OF_ADDING_UP if adds_up and (clear or taken) else 1
            return bonus * math.prod(shares[i] / (1 - shares[i]) for i in taken)

        ways = product((False, True), repeat=len(doubtful))
        best = max(
            ([i for i, on in zip(doubtful, way, strict=True) if on] for way in ways), key=odds
        )
        return [weighed[i][1:] for i in sorted({*clear, *best})]

    def item(self, row: _Row, amount: Figure) -> LineItem:
        transcript, (quantity, price, _) = self._transcript, row.factors[amount]
        if (
            quantity
            and price
            and amount.value < 0 < self._signed(price) * self._signed(quantity)
            and self._is_a_refund
        ):
            quantity = quantity._replace(value=-quantity.value)  # Goods that came back.
        rate = tax_rate_of(transcript, amount, row.header)
        page, box = transcript.locate(*row.span)
        return LineItem(
            description=" ".join(self._words(row, quantity, price)) or None,
            quantity=quantity and f"{self._signed(quantity).normalize():f}",
            unit_price=price and format_amount(self._signed(price)),
            tax_rate=None if rate is None else f"{rate.normalize():f}",
            amount=format_amount(amount.value),
            page=page,
            box=box,
        )

    def _signed(self, number: Number) -> Decimal:
        before = self._transcript.folded[max(0, number.start - 4) : number.start]
        if self._transcript.folded.startswith("-", number.end) and self._is_a_refund:
            return -number.value
        return (
            -number.value if re.search(r"(?<!\w)-[$€£]? ?\Z|[$€£] ?-\Z", before) else number.value
        )

    def _words(self, row: _Row, quantity: Number | None, price: Number | None) -> Iterator[str]:
        """In a table, with the rows over which it wraps."""
        transcript = self._transcript
        for cell in row.description:
            start, end = cell[:2]
            for number in filter(None, (quantity, price)):
                if number.start == cell.start:
                    start = number.end
                elif cell.start < number.start < end and (number is price or price):
                    end = number.start if end - number.start < _LONGEST_FACTORS else end
            yield _AROUND_A_DESCRIPTION.sub("", transcript.text[start:end])
            below = transcript.column(cell, 1, reach=0.7) if row.header.cells else ()
            for _, each in zip(range(_MOST_WRAPPED_ROWS), below, strict=False):
                is_aligned = (
                    abs(transcript.box(each).left - transcript.box(cell).left) < _SAME_COLUMN
                )
                if not is_aligned or (each.row in self._with_money and each.start > row.span[1]):
                    break
                yield transcript.text_of(each)
