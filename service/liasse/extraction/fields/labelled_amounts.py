"""What each amount's label says that it is."""

from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.labels import LONGEST_LABEL, is_all_terms, labels_above
from liasse.extraction.fields.surroundings import own_label
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript
from liasse.extraction.vocabulary import nearest_meaning

TOTAL_ROLES = frozenset({"gross", "total", "due"})
_ITEM_COUNT = LazyPattern(r"total \(?\d{1,3} ?[a-z]{3,8}(?:\(s\))?\W*")
_FIGURE_CELL = LazyPattern(r"\t[\d .,%-]+\t")
_MENDED = ("total", "subtotal", "gross", "net", "tax", "due", "change")
_CENTS = LazyPattern(r"[.,€]\d\d\b")
# The first row that applies gives the role: all of its meanings, and none of those ruled out.
_ROLES: list[tuple[str, set[str], set[str]]] = [
    ("change", {"change"}, set()),
    ("previous", {"previous"}, set()),
    ("carried", {"carried"}, set()),
    ("", {"not-a-sum"}, {"gross", "tax", "subtotal"}),
    ("rounded", {"rounding", "total"}, set()),
    ("rounding", {"rounding"}, set()),
    ("tip", {"tip"}, set()),
    ("discount", {"discount"}, {"net", "gross", "due"}),
    ("deposit", {"deposit"}, {"due", "discount"}),
    ("discount", {"discount"}, {"total", "due", "subtotal"}),
    ("fee", {"adjustment"}, {"discount", "including", "excluding"}),
    ("paid", {"paid"}, {"due", "gross"}),
    ("paid", {"card"}, {"due"}),
    ("gross", {"gross"}, {"subtotal"}),
    ("total", {"gross"}, set()),
    ("including", {"including", "tax", "total"}, set()),
    ("including", {"including", "tax", "amount"}, set()),
    ("including", {"including", "tax", "due"}, set()),
    ("subtotal", {"subtotal"}, set()),
    ("net", {"net"}, {"due"}),
    ("net", {"excluding"}, {"due"}),
    ("tax", {"tax"}, set()),
    ("due", {"due"}, set()),
    ("total", {"total"}, set()),
    ("amount", {"charged"}, set()),
]
_NAMING_A_ROLE = frozenset(meaning for _, needed, _ in _ROLES for meaning in needed)


class LabelledAmount(NamedTuple):
    role: str
    figure: Figure
    is_headed: bool = False
    """Its label stands above it, and may be that of a column of items."""

    @property
    def value(self) -> Decimal:
        return abs(self.figure.value)


def role_of(meanings: set[str]) -> str:
    fitting = (role for role, needed, out in _ROLES if needed <= meanings and not out & meanings)
    return next(fitting, "")


def money_in(transcript: Transcript, figures: list[Figure]) -> list[Figure]:
    """A number with no cents is money beside a sum's label, or in the last column above one."""
    has_cents = any(_CENTS.search(transcript.text, each.start, each.end + 1) for each in figures)
    last = [each for each in figures if each.is_whole and _ends_its_row(transcript, each)]
    sums = {each for each in last if _is_whole_sum(transcript, each, has_cents=has_cents)}
    if sums:
        sums |= {each for each in last if not transcript.text[each.start : each.end].isdigit()}
    if sums or has_cents:
        sums |= {each for each in last if _follows_a_figure(transcript, each)}
    return [each for each in figures if not each.is_whole or each in sums]


def _ends_its_row(transcript: Transcript, figure: Figure) -> bool:
    return transcript.text[figure.end : figure.end + 1] in {"", "\n"} and abs(figure.value) < 10**9


def _follows_a_figure(transcript: Transcript, figure: Figure) -> bool:
    before = transcript.text[max(0, figure.start - 25) : figure.start].rpartition("\n")[2]
    return before.endswith("\t") and bool(_FIGURE_CELL.search(before))


def _is_whole_sum(transcript: Transcript, figure: Figure, *, has_cents: bool) -> bool:
    text = transcript.text
    label = own_label(transcript, figure.start)
    if label is None:
        return False
    meanings = transcript.meanings_in(label.start, label.end)
    if not role_of(meanings) or meanings & {"no", "vat-id", "account", "phone"}:
        return False
    is_apart = text[figure.start - 1] == "\t"
    return is_all_terms(transcript, label) and (is_apart or not has_cents)


def labelled_amounts(transcript: Transcript, money: list[Figure]) -> list[LabelledAmount]:
    if not money:
        return []
    # Looking for a label is slow, and most amounts of a long report have no telling word near.
    telling = {transcript.cell_at(term.start) for term in transcript.terms(*_NAMING_A_ROLE)}
    rows = {cell.row for cell in telling}
    pages = {cell.page for cell in telling if cell.end - cell.start <= LONGEST_LABEL}
    sums = []
    for figure in money:
        cell = transcript.cell_at(figure.start)
        found = _as_a_base(transcript, figure)
        if not found and (cell.row in rows or transcript.has_doubtful_words):
            found = _by_own_label(transcript, figure)
        if not found and cell.page in pages:
            found = _by_heading(transcript, figure)
        sums += [found] if found else []
    settled = (each.value for each in sums if each.role in {*TOTAL_ROLES, "including"})
    largest = max(settled, default=0)
    # "Total includes VAT" labels the tax with the words that "Total including VAT" has.
    return [
        each._replace(role="tax" if 3 * each.value < largest else "gross")
        if each.role == "including"
        else each
        for each in sums
    ]


def _as_a_base(transcript: Transcript, figure: Figure) -> LabelledAmount | None:
    """As in "VAT 20% on 50.00"."""
    start, end = max(0, figure.start - 9), figure.start
    if "%" in transcript.text[start:end] and "reckoned-on" in transcript.meanings_in(start, end):
        return LabelledAmount("base", figure)
    return None


def _by_own_label(transcript: Transcript, figure: Figure) -> LabelledAmount | None:
    if not (label := own_label(transcript, figure.start)):
        return None
    # "Total 3 articles" is their price, and "Total articles" their count.
    is_count = _ITEM_COUNT.fullmatch(transcript.folded, label.start, label.end)
    role = "total" if is_count else role_of(transcript.meanings_in(label.start, label.end))
    if not role and transcript.confidence(label.start, label.end) < 1:
        word = "".join(filter(str.isalpha, transcript.folded[label.start : label.end]))
        role = nearest_meaning(word, *_MENDED) or ""
    return LabelledAmount(role, figure) if role else None


def _by_heading(transcript: Transcript, figure: Figure) -> LabelledAmount | None:
    for label in islice(labels_above(transcript, figure.start, figure.end), 1):
        words = transcript.text_of(label)
        if "%" in words or not any(map(str.isdigit, words)):
            role = role_of(transcript.meanings_in(label.start, label.end))
            if role and not (role == "amount" and any(transcript.beside(label, -1))):
                return LabelledAmount(role, figure, is_headed=True)
    return None
