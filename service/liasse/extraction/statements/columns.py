"""Which column a sum stands in: by the headings, or else by where the other sums stand."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from liasse.extraction.statements import words
from liasse.extraction.statements.rows import Row
from liasse.extraction.transcript import Transcript
from liasse.models.page import Box

MOVING = frozenset({"debit", "credit", "amount"})
_ROLES = ("foreign", "value-date", "date", "balance", "debit", "credit", "amount", "label")
_LONGEST_HEADING = 45
_GUTTER, _WIDEST_SUM = 0.03, 0.035
_USUAL_ORDERS = (
    ("debit", "credit", "balance"),
    ("credit", "debit", "balance"),
    ("debit", "credit"),
    ("credit", "debit"),
    ("amount", "balance"),
    ("amount",),
)


class Columns(NamedTuple):
    lefts: tuple[float, ...]
    roles: tuple[str, ...]

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(role for role in self.roles if role in {"debit", "credit"})

    def role_at(self, box: Box) -> str:
        """However headings and figures are aligned, a figure ends after its heading starts."""
        index = bisect_left(self.lefts, box.right - 0.005)
        return self.roles[index - 1] if index else ""


def headings_in(transcript: Transcript, row: Row, above: Row | None) -> Columns | None:
    """Those of a table of transactions, which may take two lines."""
    if row.sums or row.days or not row.meanings or len(row.words) < 2:
        return None
    found = list(_headings(transcript, row))
    if above and _are_one_heading(above, row):
        upper = list(_headings(transcript, above))
        # Of two words in one column, the one that says more names it.
        found = [each for each in found if not any(_outranks(o, each) for o in upper)] + [
            each for each in upper if not any(_outranks(o, each, or_equals=True) for o in found)
        ]
    found.sort(key=lambda each: each[0].left)
    roles = tuple(role for _, role in found)
    is_table = {"date", "value-date"} & set(roles) or ("label" in roles and len(roles) > 3)
    if not (is_table and MOVING & set(roles)):
        return None
    return Columns(tuple(box.left for box, _ in found), roles)


def _are_one_heading(above: Row, row: Row) -> bool:
    is_near = above.page == row.page and row.middle - above.middle < 1.7 * row.height
    is_figures = above.sums or above.days or any(map(str.isdigit, above.folded + row.folded))
    return is_near and not is_figures and len(above.words) > 1


def _outranks(one: tuple[Box, str], other: tuple[Box, str], *, or_equals: bool = False) -> bool:
    ranks = [(*_ROLES, "").index(role) for _, role in (one, other)]
    overlaps = one[0].left < other[0].right and other[0].left < one[0].right
    return overlaps and ranks[0] < ranks[1] + or_equals


def _headings(transcript: Transcript, row: Row) -> Iterator[tuple[Box, str]]:
    for cell in row.words:
        meanings = words.meanings_in(cell.folded)
        roles = [role for role in _ROLES if role in meanings]
        sides = {"debit", "credit"} <= meanings
        if sides and "/" in cell.folded:
            yield cell.box, "amount"
        elif words.other_words(cell.folded) > 2:
            yield cell.box, ""
        elif sides or (len(roles) > 1 and {"date", "value-date"} & meanings and MOVING & meanings):
            # Narrow columns run their headings together.
            for phrase in words.PHRASE.finditer(transcript.folded, *cell.span):
                if (role := words.meaning_of(phrase)) in _ROLES:
                    yield transcript.locate(*phrase.span())[1], role
        elif len(cell.folded) > 1:
            yield cell.box, roles[0] if roles and len(cell.folded) < _LONGEST_HEADING else ""


def guessed_columns(dated: Sequence[Row]) -> Iterator[Columns]:
    """What the rightmost stacks of sums may be, for the arithmetic to choose from."""
    edges = sorted(each.box.right for row in dated for each in row.sums)
    starts = edges[:1] + [right for left, right in pairwise(edges) if right - left > _GUTTER]
    for roles in _USUAL_ORDERS:
        if len(roles) <= len(starts):
            yield Columns(tuple(each - _WIDEST_SUM for each in starts[-len(roles) :]), roles)
