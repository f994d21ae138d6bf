"""Word and OpenDocument texts, with their headers, notes, tables and pictures."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from liasse.errors import LiasseError
from liasse.reading.formats.archive import UnpackLimits, members
from liasse.reading.formats.text_content import Attachment, TextContent

_DOCX_ORDER = ("header", "document", "footnotes", "endnotes", "footer")
_DOCX_TEXT = re.compile(rf"word/({'|'.join(_DOCX_ORDER)})\d*\.xml")
_PICTURE = re.compile(r"(word/media|Pictures)/.*\.(png|jpe?g|tiff?|gif|bmp|webp)", re.IGNORECASE)
# A tree takes ten times the room of its XML.
_LARGEST_XML = 50 * 2**20
# By local name, in both formats: deleted text, a drawing's second form, comments and properties.
_UNSEEN = frozenset(
    {"del", "moveFrom", "Fallback", "pPr", "tracked-changes", "annotation", "binary-data", "desc"}
)
_SIGNS = {
    **dict.fromkeys(("br", "cr", "line-break"), "\n"),
    **dict.fromkeys(("s", "note-body"), " "),
    **dict.fromkeys(("tab", "ptab"), "\t"),
    "noBreakHyphen": "-",
}


def read_docx(content: bytes, limits: UnpackLimits) -> TextContent:
    files = members(content, limits, lambda n: _DOCX_TEXT.fullmatch(n) or _PICTURE.fullmatch(n))
    if not any(file.name.startswith("word/document") for file in files):
        raise LiasseError("corrupt.docx")
    texts = [
        "".join(_pieces(_tree(file.content), word=True))
        for name in _DOCX_ORDER
        for file in files
        if file.name.startswith(f"word/{name}")
    ]
    return TextContent("\n".join(dict.fromkeys(texts)), _pictures(files))


def read_odt(content: bytes, limits: UnpackLimits) -> TextContent:
    wanted = {"content.xml", "styles.xml", "META-INF/manifest.xml"}
    files = members(content, limits, lambda name: name in wanted or _PICTURE.fullmatch(name))
    named = {file.name: file.content for file in files}
    if b"encryption-data" in named.get("META-INF/manifest.xml", b""):
        raise LiasseError("encrypted.text")
    styles = _tree(named.get("styles.xml", b"<none/>"))
    body = _tree(named.get("content.xml", b""))
    roots = [*styles.iter("{*}header"), *body.iter("{*}body"), *styles.iter("{*}footer")]
    return TextContent(
        "\n".join("".join(_pieces(root, word=False)) for root in roots), _pictures(files)
    )


def _pictures(files: list[Attachment]) -> list[Attachment]:
    return [Attachment(f.name, f.content, inline=True) for f in files if _PICTURE.fullmatch(f.name)]


def _tree(content: bytes) -> Any:
    if len(content) > _LARGEST_XML:
        raise LiasseError("too-large.xml")
    try:
        return etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        raise LiasseError("corrupt.file") from None


def _pieces(element: Any, *, word: bool, in_paragraph: bool = False) -> Iterator[str]:
    """Word keeps text in `t` elements; OpenDocument, anywhere inside a paragraph."""
    name = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else "del"
    if name in _UNSEEN:
        return
    in_paragraph |= name in {"p", "h"}
    page_break = name == "br" and "page" in element.attrib.values()
    inner = ["\f" if page_break else _SIGNS.get(name, "")]
    if name == "t" if word else in_paragraph:
        inner.append(element.text or "")
    for child in element:
        inner += _pieces(child, word=word, in_paragraph=in_paragraph)
        if in_paragraph and not word:
            inner.append(child.tail or "")
    if name in {"tc", "table-cell"}:
        cell = "".join(inner).strip()
        yield cell + ("\n" if "\n" in cell else "\t")
    else:
        yield from inner
        if name in {"p", "h", "tr", "table-row"}:
            yield "\n"
