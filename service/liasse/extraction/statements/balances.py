"""The balances that a statement prints, in its table or in a summary."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from liasse.extraction import vocabulary
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.statements import words
from liasse.extraction.statements.days import PrintedDay, days_in
from liasse.extraction.statements.rows import Row, Sum, Words
from liasse.extraction.transcript import Transcript

_KINDS = (
    "not-a-balance",
    "opening",
    "closing",
    "brought",
    "carried",
    "balance",
    "overdrawn",
    "due",
)
_CENTS = LazyPattern(r"[.,€] ?\d\d")
_MOST_OTHER_WORDS = 3
_LABEL_REACH = 3.5  # In lines.


class Balance(NamedTuple):
    kind: str
    """`opening`, `closing`, `brought` or `carried` forward, a plain `balance`, or a sum `due`."""
    sum: Sum
    side: str
    """`debit` or `credit`, if its words say."""
    day: PrintedDay | None
    row: int

    def value(self, *, is_owed: bool, column: str = "") -> Decimal:
        """A card's statement prints what is owed with no sign."""
        side = self.side or (column if self.sum.mark != "+" else "")
        return signed(self.sum, -1 if is_owed else 1, side if self.sum.mark != "-" else "")


def signed(printed: Sum, unmarked: int, side: str = "") -> Decimal:
    """`unmarked` is the sign of a sum that has no mark; a minus says the opposite."""
    sides = {"debit": -1, "credit": 1}
    sign = sides.get(printed.mark) or sides.get(side)
    return printed.size * (sign or (-unmarked if printed.mark == "-" else unmarked)) + 0


def may_label_a_balance(folded: str) -> bool:
    """A sentence that only speaks of one has more words on its way to any sum."""
    clauses = _CENTS.split(folded) if words.may_name_a_balance(folded) else []
    return any(
        words.may_name_a_balance(each) and words.other_words(each) <= _MOST_OTHER_WORDS
        for each in clauses
    )


def balances_in(
    transcript: Transcript, rows: list[Row], index: int, *, is_dated: bool
) -> Iterator[Balance]:
    row = rows[index]
    for place, printed in enumerate(row.sums):
        edge = row.sums[place - 1].box.right if place else 0
        beside = [each for each in row.words if edge <= each.box.right <= printed.box.right]
        beside = [each for each in beside if each.box.left < printed.box.left]
        label = next((each for each in reversed(beside) if _kind([each])), None)
        labels = beside[beside.index(label) :] if label else []
        if is_dated and (words.other_words(row.folded) > (1 if _is_explicit(labels) else 0)):
            continue  # A payment may be for the "solde" of a bill.
        if labels and not any(each.box.left > printed.box.left for each in row.words):
            # The page's debits and credits may stand between the words and the balance.
            printed = row.sums[-1] if len(row.sums) > 2 or _is_carried(labels) else printed
        if not labels and not (is_dated and row.words):
            labels = [] if beside and len(row.words) == 1 else _above(rows, index, printed)
        if kind := _kind(labels):
            days = [day for each in labels for day in days_in(transcript.folded, *each.span)]
            days += [day for day, _ in row.days]
            yield Balance(kind, printed, _side(labels), days[0] if days else None, index)


def _meanings(labels: list[Words]) -> frozenset[str]:
    return words.meanings_in(" ".join(each.folded for each in labels))


def _is_explicit(labels: list[Words]) -> bool:
    return bool(_meanings(labels) & {"opening", "closing", "brought", "carried"})


def _is_carried(labels: list[Words]) -> bool:
    return bool(_meanings(labels) & {"brought", "carried"})


def _kind(labels: list[Words]) -> str:
    text = " ".join(each.folded for each in labels)
    meanings = set(words.meanings_in(text))
    if not meanings & words.BALANCES and text:  # OCR may have a letter wrong.
        meanings |= {"balance"} if vocabulary.nearest_meaning(text.split()[0], "balance") else set()
    if meanings & {"balance", "overdrawn"}:
        meanings |= {"opening"} if "earlier" in meanings else set()
        meanings |= {"closing"} if "later" in meanings else set()
    kind = next((each for each in _KINDS if each in meanings), "")
    if not kind or kind == "not-a-balance" or words.other_words(text) > _MOST_OTHER_WORDS:
        return ""
    return "balance" if kind == "overdrawn" else kind


def _side(labels: list[Words]) -> str:
    meanings = _meanings(labels)
    sides = {"debit": "overdrawn" in meanings, "credit": "in-credit" in meanings}
    return next(filter(sides.get, sides)) if sum(sides.values()) == 1 else ""


def _above(rows: list[Row], index: int, printed: Sum) -> list[Words]:
    """A summary may be a row of labels over a row of sums."""
    row, found = rows[index], list[Words]()
    for other in reversed(rows[max(0, index - 3) : index]):
        if other.page != row.page or row.middle - other.middle > _LABEL_REACH * row.height:
            break
        left, right = printed.box.left - 0.02, printed.box.right + 0.02
        if any(each.box.left < right and left < each.box.right for each in other.sums):
            break
        found[:0] = [
            each for each in other.words if each.box.left < right and left < each.box.right
        ]
        if _kind(found):
            # Over a column of running balances, the word is a heading.
            is_heading = {"date", "label"} <= other.meanings and not _is_explicit(found)
            return [] if is_heading else found
    return []
