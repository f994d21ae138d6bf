"""The text that a page shows, with its paragraphs, tables and numbered lists."""

import re
from collections.abc import Iterator
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode
from w3lib.url import parse_data_uri

from liasse.reading.formats import structure
from liasse.reading.formats.html.styles import apply_styles
from liasse.reading.formats.list_numbers import written
from liasse.reading.formats.text_content import Attachment, TextContent

_NOT_TEXT = frozenset({"script", "style", "template", "noscript", "svg"})
_BREAKS = {
    **dict.fromkeys(("p", "h1", "h2", "h3", "h4", "h5", "h6", "title", "table", "pre", "hr"), 2),
    **dict.fromkeys(("div", "li", "dt", "dd", "ul", "ol", "blockquote", "address"), 1),
    **dict.fromkeys(("section", "article", "header", "footer", "nav", "caption", "figcaption"), 1),
}


def decode(content: bytes, content_type: str | None = None) -> str:
    """As a browser does, for which a page that says Latin-1 is in Windows-1252."""
    return html_to_unicode(content_type, content)[1]


def title_of(tree: LexborHTMLParser) -> str:
    title = tree.css_first("head > title")
    return " ".join(title.text().split()) if title else ""


def read(markup: str) -> TextContent:
    tree = LexborHTMLParser(markup)
    hidden = apply_styles(tree)
    return TextContent(text_of(tree), list(_pictures(tree)), hidden)


def _pictures(tree: LexborHTMLParser) -> Iterator[Attachment]:
    for picture in tree.css("img[src^='data:image/']:not([hidden])"):
        with suppress(ValueError):
            found = parse_data_uri(picture.attributes["src"] or "")
            if "svg" not in found.media_type:
                yield Attachment(found.media_type, found.data, inline=True)


class _Flow:
    """The text of a page or of a cell. Breaks wait for the next word, so that none pile up."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.breaks = 0
        self.label = ""

    def add(self, text: str) -> None:
        if text.strip():
            self.pieces.append("\n" * self.breaks + self.label)
            self.breaks, self.label = 0, ""
        self.pieces.append(text)


class _Table:
    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self.header_rows = 0
        self._reaches: dict[int, int] = {}
        """For a column, the number of rows down to which a cell from above takes it."""

    def add_row(self, node: LexborNode) -> None:
        cells = [each.tag for each in node.iter() if each.is_element_node]
        is_titles = "td" not in cells or (node.parent and node.parent.tag == "thead")
        self.header_rows += bool(is_titles and self.header_rows == len(self.rows))
        self.rows.append([])

    def add_cell(self, node: LexborNode, text: str) -> None:
        row = self.rows[-1]
        while self._reaches.get(len(row), 0) >= len(self.rows):
            row.append("")
        for offset in range(min(structure.MOST_COLUMNS, _number(node, "colspan")) or 1):
            self._reaches[len(row)] = len(self.rows) + _number(node, "rowspan") - 1
            row.append("" if offset else text)

    def text(self, node: LexborNode) -> str:
        if node.attributes.get("role") == "presentation":
            return "".join(map(structure.row_text, self.rows)).strip()
        return structure.table(self.rows, self.header_rows).strip()


def _number(node: LexborNode, name: str) -> int:
    written = node.attributes.get(name) or ""
    return int(written) if re.fullmatch(r"[0-9]{1,9}", written) else 1


def text_of(tree: LexborHTMLParser) -> str:
    flows, tables, preformatted = [_Flow()], list[_Table](), 0
    labels = _labels(tree)
    for node, is_opening in _events(tree.root):
        tag = node.tag or ""
        if node.is_text_node:
            text = node.text_content or ""
            flows[-1].add(text if preformatted else re.sub(r"\s+", " ", text))
        elif tag == "br":
            flows[-1].breaks += is_opening
        elif tag in {"table", "tr", "td", "th"}:
            _follow_table(node, flows, tables, is_opening=is_opening)
        elif tag == "input" and is_opening and _is_a_text_field(node):
            flows[-1].add(f" {node.attributes.get('value') or ''} ")
        elif tag == "pre":
            preformatted += 1 if is_opening else -1
        elif node.mem_id in labels:
            flows[-1].label = labels[node.mem_id] if is_opening else ""
        flows[-1].breaks = max(flows[-1].breaks, _BREAKS.get(tag, 0))
    return "".join(flows[0].pieces)


def _follow_table(
    node: LexborNode, flows: list[_Flow], tables: list[_Table], *, is_opening: bool
) -> None:
    match node.tag, is_opening:
        case "table", True:
            tables.append(_Table())
        case "table", False:
            flows[-1].breaks = max(1, flows[-1].breaks)
            flows[-1].add(tables.pop().text(node))
        case "tr", True if tables:
            tables[-1].add_row(node)
        case "td" | "th", True if tables and tables[-1].rows:
            flows.append(_Flow())
        case "td" | "th", False if tables and tables[-1].rows:
            tables[-1].add_cell(node, "".join(flows.pop().pieces))


def _is_a_text_field(node: LexborNode) -> bool:
    kind = node.attributes.get("type") or "text"
    return kind in {"text", "number", "date", "email", "tel"} and "hidden" not in node.attributes


def _events(root: LexborNode | None) -> Iterator[tuple[LexborNode, bool]]:
    """Each element as it opens and as it closes, and each text. Unclosed tags nest deep."""
    waiting = [(root, True)] if root else []
    while waiting:
        node, is_opening = waiting.pop()
        if node.tag not in _NOT_TEXT:
            yield node, is_opening
            if is_opening and node.is_element_node:
                children = reversed(list(node.iter(include_text=True)))
                waiting += [(node, False), *((child, True) for child in children)]


def _labels(tree: LexborHTMLParser) -> dict[int, str]:
    """What goes before the text of each item and heading."""
    labels = {item.mem_id: "• " for item in tree.css("ul > li")}
    for level in range(1, 7):
        labels |= {each.mem_id: structure.heading_mark(level) for each in tree.css(f"h{level}")}
    for numbered in tree.css("ol"):
        style = numbered.attributes.get("type")
        items = (e for e in numbered.iter() if e.tag == "li" and "hidden" not in e.attributes)
        for number, item in enumerate(items, _number(numbered, "start")):
            labels[item.mem_id] = f"{written(number, style or '1')}. "
    return labels
