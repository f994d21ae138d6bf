"""What each amount's label says that it is."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.labels import is_all_terms, label_before, labels_above
from liasse.extraction.fields.tax_rates import rate_tables, sum_of
from liasse.extraction.transcript import Cell, Transcript

# Of a role, by how its label stands: alone with it, among other words or figures, or above it.
_DIRECT, _LOOSE, _HEADED = 1.0, 0.6, 0.5
TOTAL_ROLES = frozenset({"gross", "total", "due"})
_CENTS = re.compile(r"[.,€]\d\d\b")
_ITEM_COUNT = re.compile(r"total \(?\d{1,3} ?[a-z]{3,8}(?:\(s\))?\W*")


class LabelledAmount(NamedTuple):
    role: str
    figure: Figure
    weight: float
    says_total: bool

    @property
    def value(self) -> Decimal:
        return abs(self.figure.value)

    @property
    def is_direct(self) -> bool:
        return self.weight == _DIRECT

    @property
    def is_headed(self) -> bool:
        return self.weight == _HEADED


def _role(meanings: set[str]) -> str | None:
    is_total = bool(meanings & {"total", "amount", "due"})
    with_tax = "gross" in meanings or ({"including", "tax"} <= meanings and "total" in meanings)
    rules = (
        ("not-a-sum" in meanings and not meanings & {"gross", "tax"}, None),
        ("change" in meanings, "change"),
        ("rounding" in meanings, "rounded" if "total" in meanings else "rounding"),
        ("adjustment" in meanings, "adjustment"),
        (bool(meanings & {"paid", "card"}) and not meanings & {"due", "total"}, "paid"),
        ("subtotal" in meanings, "total" if with_tax else "subtotal"),
        ("gross" in meanings, "gross"),
        ({"including", "tax"} <= meanings and is_total, "including"),
        (bool(meanings & {"net", "excluding"}) and "due" not in meanings, "net"),
        ("tax" in meanings, "tax"),
        ("due" in meanings, "due"),
        ("total" in meanings, "paid" if "paid" in meanings else "total"),
        (meanings == {"charged", "amount"}, "amount"),
    )
    return next((role for applies, role in rules if applies), None)


def labelled_amounts(transcript: Transcript, figures: list[Figure]) -> list[LabelledAmount]:
    money = [each for each in figures if not each.is_whole and not _is_base(transcript, each)]
    sums = list(_by_label(transcript, money))
    # Some currencies have no cents, and some people leave them out.
    if not any(_CENTS.search(transcript.text, each.start, each.end + 1) for each in money):
        sums += _whole_sums(transcript, [each for each in figures if each.is_whole])
    sums = _with_rate_tables(transcript, money, sums)
    settled = (each.value for each in sums if each.role in {*TOTAL_ROLES, "including"})
    largest = max(settled, default=0)
    # "Total includes VAT" labels the tax with the words that "Total including VAT" has.
    return [
        each._replace(role="tax")
        if each.role == "including" and 3 * each.value < largest
        else each._replace(role="gross")
        if each.role == "including"
        else each
        for each in sums
    ]


def _is_base(transcript: Transcript, figure: Figure) -> bool:
    """As in "VAT 20% on 50.00", where it is part of the next figure's label."""
    start = max(0, figure.start - 8)
    return "%" in transcript.text[start : figure.start] and (
        "reckoned-on" in transcript.meanings_in(start, figure.start)
    )


def _with_rate_tables(
    transcript: Transcript, money: list[Figure], sums: list[LabelledAmount]
) -> list[LabelledAmount]:
    """What one rate comes to is not the document's total, though its column is headed so."""
    largest = max((each.value for each in sums if each.role in TOTAL_ROLES), default=0)
    printed = {abs(each.value): each for each in money}
    parts, wholes = set(), []
    for table in rate_tables(transcript, money):
        grosses = [line.gross for line in table if line.gross]
        parts |= {each for each in grosses if len(table) > 1 or abs(each.value) < largest}
        net, tax = sum_of([line.net for line in table]), sum_of([line.tax for line in table])
        wholes.append(LabelledAmount("net", printed.get(net.value, net), _HEADED, False))
        wholes.append(LabelledAmount("tax", printed.get(tax.value, tax), _HEADED, True))
    return [each for each in sums if each.is_direct or each.figure not in parts] + wholes


def _by_label(transcript: Transcript, money: list[Figure]) -> Iterator[LabelledAmount]:
    for index, figure in enumerate(money):
        row = transcript.cell_at(figure.start).row
        label = label_before(transcript, figure.start)
        sharing = [
            each
            for each in money[max(0, index - 1) : index + 2]
            if label
            and each is not figure
            and transcript.cell_at(each.start).row == row
            and label_before(transcript, each.start) == label
        ]
        meanings = _meanings_of(transcript, label, money[index - 1] if index else None)
        if label and (role := _role(meanings)):
            if role == "tax" and any(abs(each.value) < abs(figure.value) for each in sharing):
                role = "net"  # The base that the tax beside it is reckoned on.
            is_plain = is_all_terms(transcript, label) or label.end - label.start < 32
            yield LabelledAmount(
                role, figure, _DIRECT if is_plain and not sharing else _LOOSE, "total" in meanings
            )
        if sharing or not _role(meanings):
            yield from _headed(transcript, figure)


def _meanings_of(transcript: Transcript, label: Cell | None, previous: Figure | None) -> set[str]:
    if label is None:
        return set()
    if _ITEM_COUNT.fullmatch(transcript.folded, label.start, label.end):
        return {"total"}  # "Total 3 articles" is their price, and "Total articles" their count.
    # In "Net: 10.00 VAT: 2.00", the first label is not the second figure's.
    inside = previous is not None and label.start < previous.end < label.end
    return transcript.meanings_in(previous.end if previous and inside else label.start, label.end)


def _headed(transcript: Transcript, figure: Figure) -> Iterator[LabelledAmount]:
    for label in islice(labels_above(transcript, figure.start, figure.end), 1):
        meanings = transcript.meanings_in(label.start, label.end)
        has_own_figure = any(
            map(str.isdigit, transcript.text_of(label))
        ) and "%" not in transcript.text_of(label)
        role = None if has_own_figure else _role(meanings)
        heads_items = role == "amount" and any(transcript.beside(label, -1))
        if role and not heads_items:
            yield LabelledAmount(role, figure, _HEADED, "total" in meanings)


def _whole_sums(transcript: Transcript, figures: list[Figure]) -> Iterator[LabelledAmount]:
    for figure in figures:
        cell, label = transcript.cell_at(figure.start), label_before(transcript, figure.start)
        if label and figure.end == cell.end and is_all_terms(transcript, label):
            meanings = transcript.meanings_in(label.start, label.end)
            if not meanings & {"no", "vat-id"} and (role := _role(meanings)):
                yield LabelledAmount(role, figure, _LOOSE, "total" in meanings)
