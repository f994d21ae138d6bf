"""What a page's own CSS does to its text: which of it does not show, and which is raised."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError
from tinycss2.color3 import RGBA, parse_color

from liasse.reading.superscripts import raised

Declarations = dict[str, str]

_PROPERTIES = re.compile(
    r"display|visibility|opacity|color|font(-size)?|background(-color|-image)?|vertical-align"
    r"|position|left|top|text-indent|(max-)?(height|width)|overflow|margin(-top)?"
    r"|clip(-path)?|transform|filter|content-visibility|(text|box)-shadow|-webkit-text-stroke(-width)?"
)
_ATTRIBUTES = {
    "color": "color",
    "text": "color",
    "bgcolor": "background",
    "background": "background",
}
_OTHER_MEDIA = re.compile(r"max-|print|prefers|speech|not ")
_ZERO = re.compile(r"0+(\.0*)?[a-z%]*|0?\.0\d*|([01]|[01]?\.\d+)p[xt]")
_RELATIVE = re.compile(r"[\d.]+(em|%)|inherit|smaller|larger")
_FAR_OFF = re.compile(r"-\d{4,}(px|pt)|-\d{3,}r?em")
_VANISHING = re.compile(
    r"rect\(([01](px)?[, ]*){4}\)|inset\((50|100)%\)|circle\(0\w*\)"
    r"|.*((scale[xy]?|opacity)\(0\)|translate[xy]?\(-\d{4,}px).*"
)
# With any of these, text may show whatever the colour of its ground.
_DECORATIONS = frozenset(
    {"background-image", "text-shadow", "box-shadow"}
    | {"-webkit-text-stroke", "-webkit-text-stroke-width"}
)
_LONGEST_BANNER = 300
_LEAST_CONTRAST = 0.04


class _Look(NamedTuple):
    """What a node takes over from those around it. A colour is None where it is unknown."""

    ink: RGBA | None
    ground: RGBA | None
    is_removed: bool = False
    is_invisible: bool = False
    is_speck: bool = False
    is_raised: bool = False

    @property
    def shows(self) -> bool:
        if self.is_removed or self.is_invisible or self.is_speck:
            return False
        if self.ink is None or self.ground is None:
            return True
        contrast = max(abs(a - b) for a, b in zip(self.ink[:3], self.ground[:3], strict=True))
        return bool(contrast * self.ink.alpha >= _LEAST_CONTRAST)


def apply_styles(tree: LexborHTMLParser) -> list[str]:
    """Mark raised digits, and take out the text that does not show, which is returned."""
    sheet, hidden, replacements = _stylesheet(tree), [], []
    # A stylesheet that is not here may give any ground.
    paper = None if tree.css_first("link[rel=stylesheet]") else parse_color("white")
    waiting = [(tree.root, _Look(parse_color("black"), paper))] if tree.root else []
    while waiting:
        node, look = waiting.pop()
        if node.is_text_node and (text := node.text_content or "").strip():
            if not look.shows:
                hidden.append(text)
                replacements.append((node, ""))
            elif look.is_raised:
                replacements.append((node, raised(text)))
        elif node.is_element_node and node.tag not in {"style", "script", "title"}:
            look = _look_of(node, _declarations(node, sheet[node.mem_id]), look)
            if not look.shows and node.tag not in {"b", "i", "span", "strong", "em"}:
                hidden.append("\n")
            if look.is_removed and node.tag in {"img", "li", "input"}:
                node.attrs["hidden"] = ""
            waiting += ((child, look) for child in reversed(list(node.iter(include_text=True))))
    for node, text in replacements:
        node.replace_with(text)
    return hidden


def _stylesheet(tree: LexborHTMLParser) -> dict[int, list[tuple[str, str, bool]]]:
    """For each node, the declarations that apply to it, the weakest first."""
    sources = (
        style.text()
        for style in tree.css("style")
        if not _OTHER_MEDIA.search(style.attributes.get("media") or "")
    )
    rules = [rule for source in sources for rule in _rules(tinycss2.parse_stylesheet(source))]
    applying: dict[int, list[tuple[str, str, bool]]] = defaultdict(list)
    for selector, declarations in sorted(rules, key=lambda rule: _specificity(rule[0])):
        with suppress(SelectolaxError):
            for node in tree.css(selector):
                applying[node.mem_id] += declarations
    return applying


def _rules(parsed: list[Any]) -> Iterator[tuple[str, list[tuple[str, str, bool]]]]:
    for rule in parsed:
        if rule.type == "qualified-rule" and (declarations := _parse(rule.content)):
            selectors = re.split(r",(?![^(]*\))", tinycss2.serialize(rule.prelude))
            yield from ((each.strip(), declarations) for each in selectors if each.strip())
        elif _is_for_a_desktop_screen(rule):
            yield from _rules(tinycss2.parse_rule_list(rule.content))


def _is_for_a_desktop_screen(rule: Any) -> bool:
    is_media = rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content
    return bool(is_media and not _OTHER_MEDIA.search(tinycss2.serialize(rule.prelude)))


def _specificity(selector: str) -> tuple[int, int, int]:
    return selector.count("#"), len(re.findall(r"[.\[:]", selector)), len(selector.split())


def _parse(source: Any) -> list[tuple[str, str, bool]]:
    return [
        (each.lower_name, tinycss2.serialize(each.value).strip().lower(), each.important)
        for each in tinycss2.parse_blocks_contents(source)
        if each.type == "declaration" and _PROPERTIES.fullmatch(each.lower_name)
    ]


def _declarations(node: LexborNode, from_sheet: list[tuple[str, str, bool]]) -> Declarations:
    own = node.attributes
    found = {name: own[key] or "" for key, name in _ATTRIBUTES.items() if key in own}
    found |= (
        {"display": "none"}
        if "hidden" in own or (node.tag == "dialog" and "open" not in own)
        else {}
    )
    found |= {"vertical-align": "super"} if node.tag == "sup" else {}
    found |= {"color": "blue"} if node.tag == "a" and "href" in own else {}
    declared = [*from_sheet, *(_parse(own["style"]) if own.get("style") else ())]
    for name, value, _ in sorted(declared, key=lambda each: each[2]):
        found[name.removesuffix("-color")] = value
    return found


def _look_of(node: LexborNode, style: Declarations, look: _Look) -> _Look:
    if not style:
        return look
    if "visibility" in style:
        look = look._replace(is_invisible=style["visibility"] in {"hidden", "collapse"})
    if (size := style.get("font-size") or style.get("font")) and (
        _ZERO.fullmatch(size) or not _RELATIVE.fullmatch(size)
    ):
        look = look._replace(is_speck=bool(_ZERO.fullmatch(size)))
    if style.get("color", "inherit") != "inherit":
        look = look._replace(ink=_colour(style["color"]))
    look = look._replace(ground=_ground(node, style, look.ground))
    alignment = style.get("vertical-align")
    is_at_top = node.tag in {"span", "small"} and alignment in {"top", "text-top"}
    is_raised = alignment == "super" or (is_at_top and len(node.text().strip()) <= 2)
    return look._replace(
        is_removed=look.is_removed or _is_removed(style), is_raised=look.is_raised or is_raised
    )


def _ground(node: LexborNode, style: Declarations, behind: RGBA | None) -> RGBA | None:
    if not _DECORATIONS.isdisjoint(style):
        return None
    if style.get("background", "none") not in {"none", "transparent", "inherit"}:
        ground = _colour(style["background"])
        return ground if ground and ground.alpha == 1 else None
    margins = style.get("margin", "") + style.get("margin-top", "")
    may_overlap = style.get("position") in {"absolute", "fixed"} or "-" in margins
    if "position" in style or style.get("display") == "grid":
        may_overlap = may_overlap or bool(node.css_first("img, svg"))
    # A banner may lie over a picture. A whole page is often positioned, and lies over nothing.
    return None if may_overlap and len(node.text()) < _LONGEST_BANNER else behind


def _colour(value: str) -> RGBA | None:
    colour = parse_color(value)
    return colour if isinstance(colour, RGBA) else None


def _is_removed(style: Declarations) -> bool:
    def any_is(pattern: re.Pattern[str], *names: str) -> bool:
        return any(pattern.fullmatch(style.get(name, "")) for name in names)

    is_cut_off = style.get("overflow") == "hidden"
    return (
        style.get("display") == "none"
        or style.get("content-visibility") == "hidden"
        or any_is(_ZERO, "opacity")
        or any_is(_VANISHING, "clip", "clip-path", "transform", "filter")
        or (is_cut_off and any_is(_ZERO, "height", "max-height", "width", "max-width"))
        or any_is(_FAR_OFF, "text-indent", *(("left", "top") if "position" in style else ()))
    )
