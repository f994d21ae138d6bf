"""What an OpenDocument file's styles make of its text, and the numbers of its lists."""

from collections import defaultdict
from functools import cache
from typing import Any

from liasse.reading.formats.list_numbers import ListCounter, written
from liasse.reading.formats.office.package import attributes, integer, name_of

OUTLINE = "outline"
"""The list that headings form."""
_DEEPEST_LEVEL = 9


class Styles:
    def __init__(self, *roots: Any) -> None:
        """Where two roots give one name, the later counts."""
        self._styles = {
            attributes(each).get("name"): each for root in roots for each in root.iter("{*}style")
        }
        self._lists = {
            OUTLINE if name_of(each) == "outline-style" else attributes(each).get("name"): each
            for root in roots
            for each in root.iter("{*}list-style", "{*}outline-style")
        }
        self._counters: dict[str, ListCounter] = defaultdict(ListCounter)
        self.properties = cache(self._resolve)

    def _resolve(self, name: str | None) -> dict[str, str]:
        lineage: list[Any] = []
        while name and (style := self._styles.get(name)) is not None and style not in lineage:
            lineage.append(style)
            name = attributes(style).get("parent-style-name")
        holders = (each for style in reversed(lineage) for each in (style, *style))
        return {key: value for each in holders for key, value in attributes(each).items()}

    def restart(self, list_style: str) -> None:
        self._counters.pop(list_style, None)

    def next_label(self, list_style: str, level: int, restart_at: int | None = None) -> str:
        """Levels start at 0."""
        found = map(attributes, self._lists.get(list_style, ()))
        levels = {integer(each.get("level"), 1) - 1: each for each in found}
        if level not in levels or not 0 <= level <= _DEEPEST_LEVEL:
            return ""
        numbers = self._counters[list_style].next_item(
            level, lambda each: integer(levels.get(each, {}).get("start-value"), 1), restart_at
        )
        own = levels[level]
        if not own.get("num-format"):
            return "•" if "bullet-char" in own else ""
        shown = list(enumerate(numbers))[-integer(own.get("display-levels"), 1) :]
        parts = (written(n, levels.get(each, {}).get("num-format", "1")) for each, n in shown)
        return own.get("num-prefix", "") + ".".join(parts) + own.get("num-suffix", "")
