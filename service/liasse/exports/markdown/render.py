"""Blocks written as Markdown (CommonMark, with GitHub's tables)."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from liasse.exports.markdown.blocks import BULLET, NUMBER, Block, Paragraph, blocks_of, starts_item
from liasse.exports.markdown.headings import heading_levels
from liasse.exports.markdown.margins import running_lines
from liasse.extraction.tables import link_tables
from liasse.models.page import Page, PageTable

_INLINE_MARKUP = re.compile(r"[\\`*\[\]<|~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_BLOCK_MARKUP = re.compile(r"^(?:[#>+=:-]|\d{1,9}(?=[.)](?:\s|$)))")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)[-‐\xad]\Z")
_COMPOUND = re.compile(r"[^\W\d_]+-[^\W\d_]+")
# They keep their hyphen, whatever follows.
_PREFIXES = frozenset(
    {"ci", "non", "self", "sous", "vice", "well", "anti", "demi", "peut", "celui", "celle"}
)
_INDENT = 0.015


def markdown_of(pages: list[Page]) -> str:
    blocks = list(_across_pages(pages))
    levels = heading_levels([block for block in blocks if isinstance(block, Paragraph)])
    words = (word.text for page in pages for word in page.words() if "-" in word.text)
    compounds = {each.lower() for word in words for each in _COMPOUND.findall(word)}
    parts: list[str] = []
    lists: list[tuple[float, int]] = []
    for block in blocks:
        was_in_a_list = bool(lists)
        if isinstance(block, PageTable):
            text, lists = _table(block), []
        elif level := levels.get(id(block)):
            title = _inline(" ".join(_lines(block, compounds))).replace("#", r"\#")
            text, lists = f"{'#' * level} {title}", []
        elif _is_a_list_item(block):
            text = _item(block, compounds, lists)
        else:
            text, lists = "  \n".join(map(_escaped, _lines(block, compounds))), []
        parts += "\n" if lists and was_in_a_list else "\n\n", text
    return "".join(parts).lstrip("\n") + "\n" if parts else ""


def _across_pages(pages: list[Page]) -> Iterator[Block]:
    """A table or a sentence that goes on over a page break is made whole."""
    left_out, blocks = running_lines(pages), list[Block]()
    link_tables(pages)
    wholes: dict[int, PageTable] = {}
    for before_page, page in zip([None, *pages], pages, strict=False):
        for position, block in enumerate(blocks_of(page, left_out)):
            if isinstance(block, Paragraph):
                if (
                    position == 0
                    and blocks
                    and isinstance(before := blocks[-1], Paragraph)
                    and _reads_on(before, block)
                ):
                    before.lines += block.lines
                else:
                    blocks.append(block)
            elif (
                before_page
                and block.continues
                and before_page.tables
                and (whole := wholes.get(id(before_page.tables[-1])))
            ):
                whole.rows += block.rows[block.header_rows :]
                wholes[id(block)] = whole
            elif block.rows:
                blocks.append(wholes.setdefault(id(block), replace(block, rows=list(block.rows))))
    yield from blocks


def _reads_on(before: Paragraph, after: Paragraph) -> bool:
    last, first = before.lines[-1], after.lines[0]
    is_open = last.words[-1].text[-1] not in ".!?:" and first.words[0].text[0].islower()
    return is_open and before.is_full(last, first) and not starts_item(first)


def _lines(paragraph: Paragraph, compounds: set[str]) -> list[str]:
    """Lines that were only wrapped are joined, and so are the words that they broke."""
    lines = [[paragraph.lines[0].text]]
    for before, line in pairwise(paragraph.lines):
        broken, start = _BROKEN_WORD.search(before.words[-1].text), line.words[0].text
        if broken and start[0].isalpha():
            whole = f"{broken[1]}-{start}".lower().rstrip(".,;:)")
            is_a_compound = whole in compounds or broken[1].lower() in _PREFIXES
            is_one_word = start[0].islower() or (broken[1].isupper() and start.isupper())
            if is_one_word and not is_a_compound:
                lines[-1][-1] = lines[-1][-1][:-1]
            lines[-1].append(line.text)
        elif paragraph.is_full(before, line):
            lines[-1].append(f" {line.text}")
        else:
            lines.append([line.text])
    return ["".join(each) for each in lines]


def _is_a_list_item(paragraph: Paragraph) -> bool:
    words = paragraph.lines[0].words
    is_a_minus = len(words) > 1 and words[0].text in "-–" and words[1].text[0].isdigit()
    return (
        len(words) > 1
        and not is_a_minus
        and any(e.fullmatch(words[0].text) for e in (BULLET, NUMBER))
    )


def _item(paragraph: Paragraph, compounds: set[str], lists: list[tuple[float, int]]) -> str:
    """`lists` has the open ones: where the marks of each stand, and how deep its text is."""
    mark = paragraph.lines[0].words[0]
    while lists and mark.box.left < lists[-1][0] + _INDENT:
        lists.pop()
    indent = lists[-1][1] if lists else 0
    written = f"{' ' * indent}{mark.text if NUMBER.fullmatch(mark.text) else '-'} "
    lists.append((mark.box.left, len(written)))
    first, *rest = _lines(paragraph, compounds)
    lines = [first.removeprefix(mark.text).lstrip(), *rest]
    return written + f"  \n{' ' * len(written)}".join(map(_escaped, lines))


def _table(table: PageTable) -> str:
    """Markdown has exactly one row of titles."""
    titles = table.rows[: table.header_rows]
    head = [" ".join(filter(None, (row[c] for row in titles))) for c in range(len(table.rows[0]))]
    rows = [list(map(_inline, row)) for row in (head, *table.rows[table.header_rows :])]
    rows.insert(1, ["---"] * len(head))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _inline(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", text)


def _escaped(line: str) -> str:
    def escape(found: re.Match[str]) -> str:
        return f"{found[0]}\\" if found[0].isdigit() else f"\\{found[0]}"

    return _BLOCK_MARKUP.sub(escape, _inline(line))
