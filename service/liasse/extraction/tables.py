"""The tables of a document's pages, and which of them go on over a page break."""

from itertools import pairwise

from liasse.models.page import Page, PageTable
from liasse.models.result import ResultTable

# Running headers and footers, and sums carried forward, may stand between the two parts.
_MOST_WORDS_BETWEEN = 140
_FOOT_OF_A_PAGE = 0.6


def tables_of(pages: list[Page]) -> list[ResultTable]:
    link_tables(pages)
    return [
        ResultTable(
            page=page.number,
            box=table.box,
            header_rows=table.header_rows,
            rows=table.rows,
            continues=bool(table.continues),
        )
        for page in pages
        for table in page.tables
        if table.rows
    ]


def link_tables(pages: list[Page]) -> None:
    """Mark each table that goes on from the last of the page before, and give it those columns."""
    for before, page in pairwise(pages):
        if not before.tables or not _ends_its_page(last := before.tables[-1], before):
            continue
        for table in page.tables:
            if table.continues is not None or table.words[0] > _MOST_WORDS_BETWEEN:
                break
            if table.header_rows:
                table.continues = table.rows[0] == last.rows[0] or None
            elif places := _places_in(last, table):
                _spread(table, places, last)
            if table.continues:
                break


def _ends_its_page(table: PageTable, page: Page) -> bool:
    after = sum(len(line.words) for line in page.lines) - table.words[-1] - 1
    is_low = table.box.bottom > _FOOT_OF_A_PAGE
    return bool(table.rows) and after < (_MOST_WORDS_BETWEEN if is_low else _MOST_WORDS_BETWEEN / 4)


def _places_in(first: PageTable, later: PageTable) -> list[int] | None:
    """For each of the later table's columns, the one of the first that it stands under."""
    places = []
    for left, right in later.columns:
        shared = [min(right, end) - max(left, start) for start, end in first.columns]
        if max(shared, default=0) <= 0:
            return None
        places.append(shared.index(max(shared)))
    is_alike = len(places) >= len(first.columns) - 2 and places[:1] == [0]
    return places if is_alike and all(a < b for a, b in pairwise(places)) else None


def _spread(table: PageTable, places: list[int], first: PageTable) -> None:
    """With no titles, a page that has only debits would lose its column of credits."""
    rows = (dict(zip(places, row, strict=True)) for row in table.rows)
    table.rows = [[row.get(column, "") for column in range(len(first.columns))] for row in rows]
    table.columns, table.continues = first.columns, True
