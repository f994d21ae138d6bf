"""A Word file: its headers, body, notes and footers, as Word shows them."""

import posixpath
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from liasse.errors import LiasseError
from liasse.reading.formats import structure
from liasse.reading.formats.office.docx_styles import (
    Numbering,
    Properties,
    Styles,
    is_on,
    properties_in,
    value,
)
from liasse.reading.formats.office.package import (
    Package,
    attributes,
    integer,
    name_of,
    own_elements,
)
from liasse.reading.formats.text_content import Attachment, TextContent
from liasse.reading.superscripts import raised

Include = Callable[[Attachment], TextContent]
"""Reads a file whose text is part of this one's."""

_ORDER = ("header", "document", "footnotes", "endnotes", "footer")
_TEXT_FILE = re.compile(rf"word/({'|'.join(_ORDER)})\d*\.xml")
# Deleted text, a drawing's second form, and properties.
_NOT_TEXT = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr"})
_SIGNS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_SMALLEST_HALF_POINTS = 3
_HIGHLIGHTS = {"black": "000000", "white": "ffffff", "yellow": "ffff00", "red": "ff0000"}


def read(package: Package, include: Include) -> TextContent:
    names = [name for name in package.files if _TEXT_FILE.fullmatch(name)]
    if not (main := next((name for name in names if name.startswith("word/document")), None)):
        raise LiasseError("corrupt.docx")
    reader = _Reader(package, include, main)
    first_page, unused = reader.special_headers()
    names.sort(key=lambda name: name not in first_page)
    texts: list[str] = []
    for name in (name for kind in _ORDER for name in names if name.startswith(f"word/{kind}")):
        (reader.content.hidden if name in unused else texts).append(reader.text_of_file(name))
    reader.content.text = "\n".join(dict.fromkeys(texts))
    reader.content.attachments += package.pictures()
    return reader.content


class _Reader:
    def __init__(self, package: Package, include: Include, main: str) -> None:
        self.content = TextContent()
        self._package, self._include = package, include
        self._main, self._document = main, package.tree(main)
        self._styles = Styles(package.tree("word/styles.xml"))
        self._numbering = Numbering(package.tree("word/numbering.xml"))
        self._targets = self._targets_of(main)
        self._boxes: list[str] = []
        self._has_floating_shapes = False

    def _targets_of(self, name: str) -> dict[str, str]:
        links = self._package.tree(f"word/_rels/{posixpath.basename(name)}.rels")
        return {
            link.get("Id"): posixpath.normpath(
                posixpath.join("/word", unquote(link.get("Target", "")))
            ).lstrip("/")
            for link in links.iter("{*}Relationship")
        }

    def special_headers(self) -> tuple[set[str], set[str]]:
        """The headers and footers of first pages, and those that are kept but switched off."""
        settings = properties_in(self._package.tree("word/settings.xml"))
        sections = list(self._document.iter("{*}sectPr"))
        is_used = {
            "first": any(is_on(properties_in(section), "titlePg") for section in sections),
            "even": is_on(settings, "evenAndOddHeaders"),
        }
        references = self._document.iter("{*}headerReference", "{*}footerReference")
        kinds = [
            (self._targets.get(each.get("id", ""), ""), each.get("type", ""))
            for each in map(attributes, references)
        ]
        used = {name for name, kind in kinds if is_used.get(kind, True)}
        return {name for name, kind in kinds if kind == "first"}, {name for name, _ in kinds} - used

    def text_of_file(self, name: str) -> str:
        root = self._document if name == self._main else self._package.tree(name)
        self._targets = self._targets_of(name)
        shapes = root.iter("{*}anchor", "{*}pict", "{*}background")
        self._has_floating_shapes |= next(shapes, None) is not None
        return self._text(root, {})

    def _inner(self, element: Any, paragraph: Properties) -> str:
        return "".join(self._text(child, paragraph) for child in element)

    def _text(self, element: Any, paragraph: Properties) -> str:
        match name := name_of(element):
            case "t":
                return element.text or ""
            case "r":
                return self._run(element, paragraph)
            case "p":
                return self._paragraph(element)
            case "tbl":
                return self._table(element)
            case "txbxContent":
                box = self._inner(element, {})
                self._boxes.append(box)
            case "altChunk" | "OLEObject":
                return self._enclosed(element)
            case "br" if attributes(element).get("type") == "page":
                return "\f"
            case _ if name not in _NOT_TEXT:
                return _SIGNS.get(name) or self._inner(element, paragraph)
        return ""

    def _table(self, table: Any) -> str:
        rows, titles = [], 0
        for row in own_elements(table, "tr"):
            properties = properties_in(row.find("{*}trPr"))
            cells = [""] * min(structure.MOST_COLUMNS, integer(value(properties, "gridBefore"), 0))
            for cell in own_elements(row, "tc"):
                span = integer(value(properties_in(cell.find("{*}tcPr")), "gridSpan"), 1)
                cells += [self._inner(cell, {}), *[""] * min(structure.MOST_COLUMNS, span - 1)]
            rows.append(cells)
            titles += is_on(properties, "tblHeader")
        return structure.table(rows, titles)

    def _paragraph(self, element: Any) -> str:
        """Its text boxes come after it, not in the middle of a word."""
        properties, outer_boxes = self._styles.of_paragraph(element), self._boxes
        self._boxes, hidden_before = [], len(self.content.hidden)
        text = self._inner(element, properties)
        if has_hidden := len(self.content.hidden) > hidden_before:
            self.content.hidden.append("\n")
        label = "" if has_hidden and not text.strip() else self._numbering.label(properties)
        boxes, self._boxes = self._boxes, outer_boxes
        level = self._styles.heading_level(properties)
        return structure.heading(f"{label} {text}\n".removeprefix(" "), level) + "".join(boxes)

    def _run(self, element: Any, paragraph: Properties) -> str:
        properties, boxes_before = self._styles.of_run(element, paragraph), len(self._boxes)
        text = self._inner(element, paragraph)
        if is_on(properties, "vanish"):
            self.content.hidden += [text, *self._boxes[boxes_before:]]
            del self._boxes[boxes_before:]
            return ""
        is_speck = integer(value(properties, "sz"), 20) < _SMALLEST_HALF_POINTS
        if text.strip() and (
            is_speck or self._is_the_colour_of_its_ground(element, properties, paragraph)
        ):
            self.content.hidden.append(text)
            return " "
        is_raised = value(properties, "vertAlign") == "superscript"
        return raised(text) if is_raised else text

    def _is_the_colour_of_its_ground(
        self, run: Any, own: Properties, paragraph: Properties
    ) -> bool:
        ink = (value(own, "color") or "auto").lower()
        if is_on(own, "highlight"):  # Automatic ink turns white on a dark shade, but not on this.
            return _HIGHLIGHTS.get(value(own, "highlight") or "") == ink.replace("auto", "000000")
        if ink == "auto":
            return False
        if shade := _shade(own) or _shade(paragraph):
            return shade == ink
        for holder in run.iterancestors("{*}tc", "{*}tbl", "{*}txbxContent"):
            ground = properties_in(next(holder.iterchildren("{*}tcPr", "{*}tblPr"), None))
            if shade := _shade(ground):
                return shade == ink
            if name_of(holder) == "txbxContent" or self._styles.has_shading(
                value(ground, "tblStyle")
            ):
                return False
        return ink == "ffffff" and not self._has_floating_shapes

    def _enclosed(self, element: Any) -> str:
        name = self._targets.get(attributes(element).get("id", ""), "")
        file = Attachment(name, self._package.files.get(name, b""))
        if name_of(element) == "altChunk":
            return self.content.include(self._include(file)) + "\n"
        self.content.attachments.append(file)
        return ""


def _shade(properties: Properties) -> str | None:
    """Its colour, or the name of its pattern."""
    shade = properties.get("shd", {})
    if shade.get("val", "clear") not in {"clear", "nil"}:
        return shade["val"]
    return None if (fill := shade.get("fill", "auto").lower()) == "auto" else fill
