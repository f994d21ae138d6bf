"""An OpenDocument text or spreadsheet. Both keep each cell's text as it is shown."""

import re
from typing import Any, NamedTuple

from lxml import etree

from liasse.errors import LiasseError
from liasse.reading.formats import structure
from liasse.reading.formats.office.opendocument_styles import OUTLINE, Styles
from liasse.reading.formats.office.package import (
    Package,
    attributes,
    integer,
    name_of,
    own_elements,
)
from liasse.reading.formats.text_content import TextContent, printed_margins
from liasse.reading.superscripts import raised

# Deleted text, comments, descriptions, and a list's number as it was last counted.
_NOT_TEXT = frozenset(
    {"tracked-changes", "annotation", "binary-data", "desc", "content-validations", "number", ""}
)
_SIGNS = {"line-break": "\n", "s": " ", "tab": "\t"}
_HEADERS = ("{*}header-first", "{*}header", "{*}header-left")
_FOOTERS = ("{*}footer-first", "{*}footer", "{*}footer-left")
_RAISED = re.compile(r"super|[1-9]")
_MOST_COLUMNS = 16_384
_MOST_REPEATED_CHARACTERS = 5_000_000
_WHITE = "#ffffff"
_SPECK = re.compile(r"(0(\.\d+)?|1(\.[0-4]\d*)?)pt")
_FLAT_ROW = re.compile(r"0(\.0[0-6]\d*)?cm|0\.0[0-2]\d*in|0(\.[0-6]\d*)?mm")
# In a sheet's header, these hold a placeholder until it is printed.
_PRINT_FIELDS = ("{*}sheet-name", "{*}page-number", "{*}page-count", "{*}date", "{*}time")


class _Look(NamedTuple):
    """What an element takes over from those around it."""

    in_paragraph: bool = False
    ink: str = ""
    ground: str | None = _WHITE
    """None where a shape or a condition may give any."""
    is_speck: bool = False
    list_style: str = ""
    list_level: int = -1


def read(package: Package) -> TextContent:
    if b"encryption-data" in package.files.get("META-INF/manifest.xml", b""):
        raise LiasseError("encrypted.text")
    styles, content = package.tree("styles.xml"), package.tree("content.xml")
    if (body := content.find("{*}body")) is None:
        raise LiasseError("corrupt.file")
    reader = _Reader(Styles(styles, content), TextContent(attachments=package.pictures()))
    margins = _Reader(Styles(styles), reader.content)
    is_sheet = body.find("{*}spreadsheet") is not None
    if is_sheet:
        etree.strip_elements(styles, *_PRINT_FIELDS, with_tail=False)
    headers, footers = (
        [margins.text_of(each) for name in names for each in styles.iter(name)]
        for names in (_HEADERS, _FOOTERS)
    )
    if is_sheet:
        headers, footers = [], printed_margins([*headers, *footers])
    texts = [*headers, reader.text_of(body), "".join(reader.notes), *footers]
    reader.content.text = "\n".join(dict.fromkeys(filter(str.strip, texts)))
    return reader.content


class _Reader:
    def __init__(self, styles: Styles, content: TextContent) -> None:
        self.content = content
        self.notes: list[str] = []
        self._styles = styles
        self._frames: list[str] = []
        self._repeated = 0

    def text_of(self, root: Any) -> str:
        unknowns = root.iter("{*}custom-shape", "{*}rect", "{*}frame", "{*}conditional-format")
        return self._text(root, _Look(ground=_WHITE if next(unknowns, None) is None else None))

    def _text(self, element: Any, look: _Look) -> str:
        name, own = name_of(element), attributes(element)
        if name in _NOT_TEXT:
            return ""
        style = self._styles.properties(own.get("style-name"))
        ground = style.get("background-color", "transparent").lower()
        look = look._replace(
            ink=style.get("color", look.ink).lower(),
            ground=None
            if "condition" in style
            else look.ground
            if ground == "transparent"
            else ground,
            is_speck=bool(_SPECK.fullmatch(style["font-size"]))
            if "font-size" in style
            else look.is_speck,
        )
        text = _SIGNS.get(name) or self._by_kind(element, name, look)
        if _is_switched_off(element, own, style):
            self.content.hidden += [text, "\n"]
            return ""
        return raised(text) if _RAISED.match(style.get("text-position", "")) else text

    def _by_kind(self, element: Any, name: str, look: _Look) -> str:
        match name:
            case "p" | "h":
                return self._paragraph(element, look)
            case "list":
                return self._list(element, look)
            case "table":
                return self._table(element, look)
            case "note":
                mark = raised(element.findtext("{*}note-citation", ""))
                for body in element.iterfind("{*}note-body"):
                    self.notes.append(f"{mark} {self._text(body, _Look())}")
                return mark
            case "frame" | "custom-shape" if look.in_paragraph:
                frame = self._inner(element, _Look(ground=None))
                self._frames.append(frame)
                return ""
        return self._inner(element, look)

    def _inner(self, element: Any, look: _Look) -> str:
        pieces = [self._own(element.text, look)]
        for child in element:
            pieces += self._text(child, look), self._own(child.tail, look)
        return "".join(pieces)

    def _own(self, text: str | None, look: _Look) -> str:
        if not (text and look.in_paragraph):
            return ""
        if look.is_speck or look.ink == look.ground:
            self.content.hidden.append(text)
            return " "
        return re.sub(r"[ \t\r\n]+", " ", text)

    def _paragraph(self, element: Any, look: _Look) -> str:
        """Its frames come after it, not in the middle of a word."""
        own, label = attributes(element), ""
        is_numbered = own.get("is-list-header") != "true" and look.list_level < 0
        if name_of(element) == "h" and is_numbered:
            label = self._styles.next_label(OUTLINE, integer(own.get("outline-level"), 1) - 1)
        outer_frames, self._frames = self._frames, []
        text = self._inner(element, look._replace(in_paragraph=True))
        frames, self._frames = self._frames, outer_frames
        level = integer(own.get("outline-level"), 1) if name_of(element) == "h" else 0
        return structure.heading(f"{label} {text}\n".removeprefix(" "), level) + "".join(frames)

    def _list(self, element: Any, look: _Look) -> str:
        own, level = attributes(element), look.list_level + 1
        style = own.get("style-name") or look.list_style
        if level == 0 and own.get("continue-numbering") != "true" and "continue-list" not in own:
            self._styles.restart(style)
        items = []
        for item in element.iterchildren("{*}list-item", "{*}list-header"):
            if name_of(item) == "list-item" and len(item) and name_of(item[0]) != "list":
                start = integer(attributes(item).get("start-value"), 0) or None
                label = self._styles.next_label(style, level, start)
                items.append(f"{label} ".lstrip())
            items.append(self._inner(item, look._replace(list_style=style, list_level=level)))
        return "".join(items)

    def _table(self, table: Any, look: _Look) -> str:
        columns: list[dict[str, str]] = []
        for column in map(attributes, own_elements(table, "table-column")):
            repeats = integer(column.get("number-columns-repeated"), 1)
            columns += [column] * min(repeats, _MOST_COLUMNS - len(columns))
        rows: list[list[str]] = []
        for row in own_elements(table, "table-row"):
            own, cells = attributes(row), self._cells(row, columns, look)
            height = self._styles.properties(own.get("style-name")).get("row-height", "")
            if own.get("visibility", "visible") != "visible" or _FLAT_ROW.fullmatch(height):
                self.content.hidden.append(structure.row_text(cells))
            else:
                count = integer(own.get("number-rows-repeated"), 1)
                rows += [cells] * self._repeats("".join(cells), count, if_blank=1)
        if name_of(table.getparent()) == "spreadsheet":
            return structure.sheet(rows) + "\f"
        return structure.table(rows, len(table.findall("{*}table-header-rows/{*}table-row")))

    def _cells(self, row: Any, columns: list[dict[str, str]], look: _Look) -> list[str]:
        cells, place = list[str](), 0
        for cell in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
            column = columns[place] if place < len(columns) else {}
            ground = self._styles.properties(column.get("default-cell-style-name"))
            under = None if "background-color" in ground else look.ground
            text = self._text(cell, look._replace(in_paragraph=False, ground=under))
            repeats = integer(attributes(cell).get("number-columns-repeated"), 1)
            place += repeats
            if column.get("visibility", "visible") != "visible" or name_of(cell) != "table-cell":
                self.content.hidden.append(text)
                text = ""
            cells += [text] * self._repeats(
                text, repeats, if_blank=structure.MOST_COLUMNS - len(cells)
            )
        return cells

    def _repeats(self, text: str, count: int, if_blank: int) -> int:
        """A sheet ends with a million empty rows, written once."""
        if not text.strip():
            return min(count, if_blank)
        self._repeated += (count - 1) * len(text)
        if self._repeated > _MOST_REPEATED_CHARACTERS:
            raise LiasseError("too-large.text")
        return count


def _is_switched_off(element: Any, own: dict[str, str], style: dict[str, str]) -> bool:
    field = element.find("{*}hidden-paragraph")
    if name_of(element) in {"p", "h"} and attributes(field).get("is-hidden") == "true":
        return True
    displays = {own.get("display"), style.get("display")}
    return own.get("is-hidden") == "true" or not displays.isdisjoint({"none", "false"})
