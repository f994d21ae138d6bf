"""What each amount's label says that it is."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from liasse.understanding.entities.amounts import Figure
from liasse.understanding.fields.labels import is_all_terms, label_before, labels_above
from liasse.understanding.transcript import Cell, Transcript

# Of a role, by how its label stands: alone with it, among other words or figures, or above it.
_DIRECT, _LOOSE, _HEADED = 1.0, 0.6, 0.5


class Sum(NamedTuple):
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


def _role(said: set[str]) -> str | None:
    is_total = bool(said & {"total", "amount", "due"})
    with_tax = "gross" in said or ({"including", "tax"} <= said and "total" in said)
    rules = (
        ("not-a-sum" in said and not said & {"gross", "tax"}, None),
        ("change" in said, "change"),
        ("rounding" in said, "rounded" if "total" in said else "rounding"),
        ("adjustment" in said, "adjustment"),
        (bool(said & {"paid", "card"}) and not said & {"due", "total"}, "paid"),
        ("subtotal" in said, "total" if with_tax else "subtotal"),
        ("gross" in said, "gross"),
        ({"including", "tax"} <= said and is_total, "including"),
        (bool(said & {"net", "excluding"}) and "due" not in said, "net"),
        ("tax" in said, "tax"),
        ("due" in said, "due"),
        ("total" in said, "paid" if "paid" in said else "total"),
    )
    return next((role for applies, role in rules if applies), None)


def labelled_sums(transcript: Transcript, figures: list[Figure]) -> list[Sum]:
    sums = list(_by_label(transcript, figures))
    settled = (each.value for each in sums if each.role in {"gross", "including", "total", "due"})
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


def _by_label(transcript: Transcript, figures: list[Figure]) -> Iterator[Sum]:
    money = [figure for figure in figures if not figure.is_whole]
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
        said = _said(transcript, label, money[index - 1] if index else None)
        if label and (role := _role(said)):
            if role == "tax" and any(abs(each.value) < abs(figure.value) for each in sharing):
                role = "net"  # The base that the tax beside it is reckoned on.
            is_plain = is_all_terms(transcript, label) or label.end - label.start < 32
            yield Sum(
                role, figure, _DIRECT if is_plain and not sharing else _LOOSE, "total" in said
            )
        if sharing or not _role(said):
            yield from _headed(transcript, figure)
    if not money:  # Some currencies have no cents, and some people leave them out.
        yield from _whole_sums(transcript, figures)


def _said(transcript: Transcript, label: Cell | None, previous: Figure | None) -> set[str]:
    if label is None:
        return set()
    # In "Net: 10.00 VAT: 2.00", the first label is not the second figure's.
    inside = previous is not None and label.start < previous.end < label.end
    return transcript.meanings_in(previous.end if previous and inside else label.start, label.end)


def _headed(transcript: Transcript, figure: Figure) -> Iterator[Sum]:
    for label in islice(labels_above(transcript, figure.start, figure.end), 1):
        said = transcript.meanings_in(label.start, label.end)
        has_own_figure = any(
            map(str.isdigit, transcript.said(label))
        ) and "%" not in transcript.said(label)
        if not has_own_figure and (role := _role(said)):
            yield Sum(role, figure, _HEADED, "total" in said)


def _whole_sums(transcript: Transcript, figures: list[Figure]) -> Iterator[Sum]:
    for figure in figures:
        cell, label = transcript.cell_at(figure.start), label_before(transcript, figure.start)
        if label and figure.end == cell.end and is_all_terms(transcript, label):
            said = transcript.meanings_in(label.start, label.end)
            if not said & {"no", "vat-id"} and (role := _role(said)):
                yield Sum(role, figure, _LOOSE, "total" in said)
