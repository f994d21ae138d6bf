"""The tables of a document's pages, and which of them go on over a page break."""

from collections.abc import Iterator

from liasse.models.page import Page, PageTable
from liasse.models.result import ResultTable

# Running headers and footers, and sums carried forward, may stand between the two parts.
_MOST_WORDS_BETWEEN = 45
_FOOT_OF_A_PAGE = 0.6
_SAME_SIDE = 0.1


def tables_of(pages: list[Page]) -> list[ResultTable]:
    return [
        ResultTable(
            page=page.number,
            box=table.box,
            header_rows=table.header_rows,
            rows=table.rows,
            continues=continues,
        )
        for page, table, continues in with_continuations(pages)
        if table.rows
    ]


def with_continuations(pages: list[Page]) -> Iterator[tuple[Page, PageTable, bool]]:
    for before, page in zip([None, *pages], pages, strict=False):
        last = before.tables[-1] if before and before.tables else None
        has_gone_on = False
        for table in page.tables:
            continues = table.continues
            if continues is None:
                continues = bool(
                    before and last and not has_gone_on and _goes_on(before, page, table)
                )
            has_gone_on |= continues
            yield page, table, continues


def _goes_on(before: Page, page: Page, table: PageTable) -> bool:
    last = before.tables[-1]
    if not last.rows or len(last.rows[0]) != len(table.rows[0]):
        return False
    after = sum(len(line.words) for line in before.lines) - last.words[-1] - 1
    reaches_the_foot = last.box.bottom > _FOOT_OF_A_PAGE or after < _MOST_WORDS_BETWEEN
    if last.header_rows and table.header_rows:
        has_same_titles = last.rows[0] == table.rows[0]
        return has_same_titles and reaches_the_foot and table.words[0] < 3 * _MOST_WORDS_BETWEEN
    is_in_line = (
        abs(last.box.left - table.box.left) + abs(last.box.right - table.box.right) < _SAME_SIDE
    )
    is_next = table is page.tables[0] and table.words[0] + after < 2 * _MOST_WORDS_BETWEEN
    return (
        is_in_line
        and is_next
        and reaches_the_foot
        and (not table.header_rows or last.rows[0] == table.rows[0])
    )
