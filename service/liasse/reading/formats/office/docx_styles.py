"""What a Word file's styles and lists make of a paragraph or a run."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from liasse.reading.formats.list_numbers import ListCounter, written
from liasse.reading.formats.office.package import attributes, integer, name_of

Properties = dict[str, dict[str, str]]
"""By the name of each property, its attributes."""

_OFF = frozenset({"0", "false", "off", "none"})
_NUMBER_STYLES = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}
_DEEPEST_LEVEL = 8
_BODY_LEVEL = 9


def properties_in(element: Any) -> Properties:
    """Those of a pPr or an rPr, with what a numPr holds."""
    children = [] if element is None else [*element, *element.iterfind("{*}numPr/*")]
    return {name_of(child): attributes(child) for child in children}


def value(properties: Properties, name: str) -> str | None:
    return properties[name].get("val", "") if name in properties else None


def is_on(properties: Properties, name: str) -> bool:
    return name in properties and value(properties, name) not in _OFF


class Styles:
    def __init__(self, root: Any) -> None:
        self._styles = {attributes(each).get("styleId"): each for each in root.iter("{*}style")}
        self._inherited = cache(self._resolve)

    def of_paragraph(self, paragraph: Any) -> Properties:
        own = properties_in(paragraph.find("{*}pPr"))
        return self._inherited(value(own, "pStyle"), "pPr") | own

    def of_run(self, run: Any, paragraph: Properties) -> Properties:
        own = properties_in(run.find("{*}rPr"))
        inherited = self._inherited(value(paragraph, "pStyle"), "rPr")
        return inherited | self._inherited(value(own, "rStyle"), "rPr") | own

    def heading_level(self, paragraph: Properties) -> int:
        """0 for running text."""
        if (outline := integer(value(paragraph, "outlineLvl"), _BODY_LEVEL)) < _BODY_LEVEL:
            return outline + 1
        style = value(paragraph, "pStyle") or ""
        found = re.fullmatch(r"(?:Heading|Titre)([1-9])|Title|Titre", style)
        return int(found[1] or 1) if found else 0

    def has_shading(self, name: str | None) -> bool:
        return any(style.find(".//{*}shd") is not None for style in self._lineage(name))

    def _resolve(self, name: str | None, kind: str) -> Properties:
        merged: Properties = {}
        for style in reversed(self._lineage(name)):
            merged |= properties_in(style.find("{*}" + kind))
        return merged

    def _lineage(self, name: str | None) -> list[Any]:
        found: list[Any] = []
        while name and (style := self._styles.get(name)) is not None and style not in found:
            found.append(style)
            name = attributes(style.find("{*}basedOn")).get("val")
        return found


class Numbering:
    """It counts, so ask it of each paragraph once and in order."""

    def __init__(self, root: Any) -> None:
        abstract = {
            attributes(each).get("abstractNumId"): each for each in root.iter("{*}abstractNum")
        }
        self._families: dict[str, str | None] = {}
        self._levels: dict[str, dict[int, Properties]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counters: dict[str | None, ListCounter] = defaultdict(ListCounter)
        for each in root.iter("{*}num"):
            name = attributes(each).get("numId", "")
            family = self._families[name] = value(properties_in(each), "abstractNumId")
            shared = abstract[family].iter("{*}lvl") if family in abstract else ()
            levels = (*shared, *each.iter("{*}lvl"))
            self._levels[name] = {_level_of(level): properties_in(level) for level in levels}
            for restart in each.iter("{*}startOverride"):
                start = integer(attributes(restart).get("val"), 1)
                self._restarts[name, _level_of(restart.getparent())] = start

    def label(self, paragraph: Properties) -> str:
        name, style = value(paragraph, "numId") or "", value(paragraph, "pStyle")
        levels = self._levels.get(name, {})
        linked = (key for key, each in levels.items() if style and value(each, "pStyle") == style)
        level = integer(value(paragraph, "ilvl"), next(linked, 0))
        if level not in levels or level > _DEEPEST_LEVEL:
            return ""
        numbers = self._counters[self._families[name]].next_item(
            level,
            lambda each: integer(value(levels.get(each, {}), "start"), 1),
            self._restarts.pop((name, level), None),
        )
        if value(levels[level], "numFmt") == "bullet":
            return "•"

        def number(placeholder: re.Match[str]) -> str:
            above = int(placeholder[1]) - 1
            form = value(levels.get(above, {}), "numFmt") or ""
            if above > level or form == "none":
                return ""
            is_in_figures = is_on(levels[level], "isLgl")
            return written(numbers[above], "1" if is_in_figures else _NUMBER_STYLES.get(form, "1"))

        return re.sub(r"%([1-9])", number, value(levels[level], "lvlText") or "")


def _level_of(element: Any) -> int:
    return integer(attributes(element).get("ilvl"), 0)
