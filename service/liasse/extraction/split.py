"""On which pages of a file its papers start."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES
from liasse.extraction.fields.number import find_number
from liasse.extraction.folding import alphanumeric
from liasse.extraction.paper_type import Paper, Sheet, layout_of
from liasse.extraction.papers import PAPER_TYPES, paper_type_named
from liasse.extraction.parties.keys import firm_of
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import Candidate, Question, graded, holding
from liasse.extraction.statements.pages import StatementSoFar, sheets_of
from liasse.extraction.titles import TERMS_OF_SALE, Title, titles_of

_PAGE_NUMBER = LazyPattern(
    r"(?<!\bauf )(?<!\bvon )(?<!\bfrom )(?<!\bon )"  # Those are other pages.
    r"\b(?:page|seite|pagina|blatt|folio|p\.)[ .:°n]{0,5}\t?(\d{1,3})\b"
    r"(?: ?(?:/|sur|of|von|van|de) ?(\d{1,3})\b)?"
    r"|(?:^|\t|- )(\d\d?) ?/ ?(\d\d?)$",
    re.MULTILINE,
)
_EDGE = 500
_HEAD = 400
# Specks, and what shows through from the other side.
_BLANK = 25
_AFTER_A_TOTAL = frozenset({*TOTAL_ROLES, "paid"})


def paper_starts(whole: Paper, file_starts: Collection[int] = ()) -> list[int]:
    """`file_starts` are the first pages of the files in a mail or an archive."""
    spans = whole.transcript.page_spans
    starts, so_far = [1], list[_Page]()
    if len(spans) < 2:
        return starts
    sheets = sheets_of(whole.statement_table) if whole.may_be_a_statement else {}
    statement = StatementSoFar()
    for number, (start, end) in enumerate(spans, 1):
        page, sheet = _Page(whole, number, start, end), sheets.get(number)
        is_blank = end - start < _BLANK
        title = (
            page.title.name
            if sheet and page.title and page.title.term.start < sheet.start
            else None
        )
        is_new = statement.is_ended_by(sheet, title, page.numbering) if sheet else None
        if is_new is None:
            is_new = not is_blank and _starts_a_paper(page, so_far)
        if number > 1 and (number in file_starts or is_new):
            starts.append(number)
            so_far, statement = [], StatementSoFar()
        so_far += [] if is_blank else [page]
        if sheet:
            statement.add(sheet, title)
    return starts


class _Page:
    def __init__(self, whole: Paper, number: int, start: int, end: int) -> None:
        self.whole, self.number, self.start, self.end = whole, number, start, end
        self._transcript = whole.transcript

    @cached_property
    def title(self) -> Title | None:
        return next(iter(titles_of(self._transcript, self.start, self.end)), None)

    @cached_property
    def sheet(self) -> Sheet:
        name, size = (self.title.name, self.title.prominence) if self.title else (None, 0.0)
        return Sheet(self.start, self.end, name, size, self.numbering)

    @cached_property
    def numbering(self) -> tuple[int, int | None] | None:
        """Page 2 of 3."""
        text = self._transcript.folded[self.start : self.end]
        matches = _PAGE_NUMBER.finditer(
            text if len(text) < 3 * _EDGE else f"{text[: 2 * _EDGE]}\n{text[-_EDGE:]}"
        )
        found = [(int(m[1] or m[3]), int(m[2] or m[4] or 0) or None) for m in matches]
        return max(
            (e for e in found if e[0] <= (e[1] or e[0])), key=lambda e: bool(e[1]), default=None
        )

    @cached_property
    def roles(self) -> set[str]:
        return {
            each.role for each in self.whole.amounts_in(self.start, self.end) if not each.is_headed
        }

    @cached_property
    def own_number(self) -> str | None:
        name = self.title.name if self.title else "invoice"
        number = find_number(self.whole, name, (self.start, self.end))
        return alphanumeric(number.value) if number and number.reasons else None

    @cached_property
    def bare_text(self) -> str:
        return alphanumeric(self._transcript.text[self.start : self.end])

    @cached_property
    def head_words(self) -> set[str]:
        return set(re.findall(r"\w{3,}", self._transcript.folded[self.start : self.end][:_HEAD]))

    @cached_property
    def layout(self) -> str:
        return layout_of(self._transcript, self.start, self.end)

    def values(self, *types: str, reach: int | None = None) -> set[str]:
        end = min(self.end, self.start + reach) if reach else self.end
        return {firm_of(e.value) for e in of_type(self.whole.entities_in(self.start, end), *types)}

    def says(self, meaning: str) -> bool:
        return meaning in self._transcript.meanings_in(self.start, self.end)


def _starts_a_paper(page: _Page, before: list[_Page]) -> bool:
    if not before or _kind(page) == TERMS_OF_SALE:
        return False
    may_start = page.title or page.roles & _AFTER_A_TOTAL or page.values("mrz")
    if not (may_start or (page.values("address", reach=_EDGE) and page.values("date"))):
        return False
    sheets = [each.sheet for each in before]
    if any(each.goes_on(page.whole, sheets, page.sheet) for each in PAPER_TYPES.values()):
        return False
    features = [*_of_page(page), *_against(page, before[0], before[-1])]
    candidate = Candidate(str(page.number), (page.start, page.end), features)
    return page.whole.scorer.shares(Question("start", "sheet", [candidate]))[0] > 0.5


def _kind(page: _Page) -> str:
    if page.title is None:
        return "untitled"
    return "bill" if paper_type_named(page.title.name).is_bill else page.title.name


def _of_page(page: _Page) -> Iterator[str]:
    yield from (_kind(page), page.layout)
    if page.title:
        yield graded("title size", page.title.prominence, 0.9, 1.2, 1.6)
    if page.numbering:
        yield "page 1" if page.numbering[0] == 1 else "a later page"
    yield graded("addresses", len(page.values("address", reach=2 * _EDGE)), 1, 2)
    yield from holding(
        has_a_total=page.roles & _AFTER_A_TOTAL,
        carried="carried" in page.roles,
        dated=page.values("date", reach=2 * _EDGE),
        addressed=page.says("buyer"),
        letter=page.says("letter-cue"),
        starts_in_lower_case=page.whole.transcript.text[page.start].islower(),
    )


def _against(page: _Page, first: _Page, last: _Page) -> Iterator[str]:
    yield f"{_kind(page)} in {_kind(first)}"
    yield f"after a {last.layout}"
    has_ended = bool((last.roles | first.roles) & _AFTER_A_TOTAL)
    yield f"{_kind(first)} {'with' if has_ended else 'without'} its total"
    if last.numbering:
        number, count = last.numbering
        ending = "after the last" if number == count else "more to come"
        yield ending if count else "after a numbered page"
        yield from holding(next_page=page.numbering and page.numbering[0] == number + 1)
    common = len(page.head_words & first.head_words) / max(1, len(page.head_words))
    yield graded("head in common", common, 0.1, 0.3, 0.6)
    for name, types in (
        ("firm", ("siret", "siren", "vat")),
        ("date", ("date",)),
        ("zone", ("mrz",)),
    ):
        own, earlier = page.values(*types), first.values(*types) | last.values(*types)
        if own and earlier:
            yield f"{'same' if own & earlier else 'another'} {name}"
    if first.own_number:
        yield (
            "cites the number" if first.own_number in page.bare_text else "does not cite the number"
        )
        if page.own_number:
            yield "same number" if page.own_number == first.own_number else "another number"
    yield from holding(
        numbered=page.own_number,
        new_number=page.own_number and page.own_number not in first.bare_text,
        carried_from="carried" in last.roles,
        two_totals=has_ended and page.roles & _AFTER_A_TOTAL,
    )
