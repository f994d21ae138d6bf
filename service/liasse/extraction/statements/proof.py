"""Whether the opening balance and the movements make the closing one, and if not, why."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from liasse.extraction.statements.rows import Sum
from liasse.extraction.statements.table import Entry

_DOUBTFUL = 0.9
_MOST_FREE_SIGNS = 8
_LOOK_ALIKE = frozenset(
    frozenset(pair)
    for pair in ("08", "06", "09", "17", "14", "27", "35", "38", "56", "58", "68", "89")
)


class Movement(Struct, frozen=True):
    entry: Entry
    amount: Decimal
    running: Decimal | None

    @property
    def may_be_reversed(self) -> bool:
        """Nothing gives its sign, or OCR may have lost it, or it undoes one of its column."""
        printed = self.entry.sum
        if self.entry.column == "amount":
            return not printed.mark or printed.confidence < 1
        return printed.mark == "-"


def total_of(movements: Sequence[Movement]) -> Decimal:
    return sum((each.amount for each in movements), Decimal(0))


def _stretches(
    movements: Sequence[Movement], opening: Decimal, closing: Decimal
) -> Iterator[tuple[int, int, Decimal]]:
    """The movements from each printed balance to the next, with what they should come to."""
    first, balance = 0, opening
    for end, each in enumerate(movements, 1):
        reached = closing if end == len(movements) else each.running
        if reached is not None:
            yield first, end, reached - balance
            first, balance = end, reached


def by_running_balance(
    movements: Sequence[Movement], opening: Decimal, closing: Decimal
) -> list[Movement]:
    """With the signs and the digits that the balances on either side of them call for."""
    mended = list(movements)
    stretches = list(_stretches(movements, opening, closing))
    gaps = [change - total_of(movements[first:end]) for first, end, change in stretches]
    for index, (first, end, change) in enumerate(stretches if len(stretches) > 1 else ()):
        own, gap = movements[first:end], gaps[index]
        if not gap:
            continue
        # A misread balance puts the stretches on both its sides out, by as much.
        is_the_balance = -gap in gaps[max(0, index - 1) : index + 2]
        if signed := _with_signs(own, change):
            mended[first:end] = signed
        elif len(own) == 1 and not is_the_balance and _may_be(own[0].entry.sum, abs(change)):
            mended[first] = replace(own[0], amount=change)
    return mended


def _with_signs(movements: Sequence[Movement], change: Decimal) -> list[Movement] | None:
    options = [{m.amount, -m.amount} if m.may_be_reversed else {m.amount} for m in movements]
    if sum(len(each) > 1 for each in options) > _MOST_FREE_SIGNS:
        return None
    fitting = [amounts for amounts in product(*options) if sum(amounts) == change]
    if len(fitting) != 1:
        return None
    return [replace(m, amount=a) for m, a in zip(movements, fitting[0], strict=True)]


def _may_be(printed: Sum, size: Decimal) -> bool:
    return printed.confidence < 1 and Levenshtein.distance(f"{printed.size}", f"{size}") <= 2


def _is_a_slip(printed: Sum, size: Decimal) -> bool:
    """One digit for another that looks like it, or a speck or a rule read as a 1."""
    read, right = f"{printed.size:.2f}", f"{size:.2f}"
    if printed.confidence >= _DOUBTFUL or len(read) != len(right):
        return printed.confidence < _DOUBTFUL and read == f"1{right}"
    pairs = [frozenset(pair) for pair in zip(read, right, strict=True) if pair[0] != pair[1]]
    return len(pairs) == 1 and pairs[0] in _LOOK_ALIKE


def _explaining(movements: Sequence[Movement], gap: Decimal) -> list[int]:
    """Those of which a doubtful sign or digit would close the gap."""
    return [
        index
        for index, each in enumerate(movements)
        if (gap == -2 * each.amount and each.may_be_reversed and each.entry.sum.confidence < 1)
        or (
            (each.amount + gap) * each.amount > 0
            and _is_a_slip(each.entry.sum, abs(each.amount + gap))
        )
    ]


def with_lost_signs(movements: Sequence[Movement], gap: Decimal) -> list[Movement] | None:
    """OCR drops a minus easily. Only if one set of the bare amounts closes the gap."""
    bare = [
        index
        for index, each in enumerate(movements)
        if each.may_be_reversed and not each.entry.sum.mark and each.entry.sum.confidence < 1
    ]
    own = [movements[index] for index in bare]
    signed = dict(zip(bare, _with_signs(own, total_of(own) + gap) or (), strict=False))
    return [signed.get(index, each) for index, each in enumerate(movements)] if signed else None


def with_one_slip_mended(movements: Sequence[Movement], gap: Decimal) -> list[Movement] | None:
    """Only if a single line can be the one."""
    indexes = _explaining(movements, gap)
    if len(indexes) != 1:
        return None
    mended = list(movements)
    mended[indexes[0]] = replace(mended[indexes[0]], amount=mended[indexes[0]].amount + gap)
    return mended


def likely_fault(
    movements: Sequence[Movement], opening: Decimal, closing: Decimal
) -> Movement | None:
    gap = closing - opening - total_of(movements)
    stretches = list(_stretches(movements, opening, closing))
    broken = [
        (total_of(movements[a:b]) + gap != change, a, b)
        for a, b, change in stretches
        if total_of(movements[a:b]) != change
    ]
    _, first, end = min(broken, default=(True, 0, 0))
    own = movements[first:end]
    suspects = [each for each in own if gap in {-each.amount, -2 * each.amount}]
    suspects = suspects or [own[index] for index in _explaining(own, gap)]
    suspects = suspects or [
        m for m in own if len(stretches) > 1 or m.entry.sum.confidence < _DOUBTFUL
    ]
    return min(suspects, key=lambda each: each.entry.sum.confidence, default=None)


def steps_that_hold(movements: Sequence[Movement], opening: Decimal, closing: Decimal) -> int:
    stretches = _stretches(movements, opening, closing)
    return sum(total_of(movements[first:end]) == change for first, end, change in stretches)
