"""What DOCX, XLSX and OpenDocument share: a ZIP of XML files and pictures."""

import re
from typing import Any

from lxml import etree

from liasse.errors import LiasseError
from liasse.reading.formats.archive import UnpackLimits, members
from liasse.reading.formats.text_content import Attachment

_PICTURE = re.compile(
    r"((word|xl)/media|Pictures)/.*\.(png|jpe?g|tiff?|gif|bmp|webp)", re.IGNORECASE
)
# A tree takes ten times the room of its XML.
LARGEST_XML = 50 * 2**20


class Package:
    def __init__(self, content: bytes, limits: UnpackLimits) -> None:
        self.files = {file.name: file.content for file in members(content, limits)}

    def tree(self, name: str) -> Any:
        """An empty element for a file that is not there."""
        content = self.files.get(name, b"<none/>")
        if len(content) > LARGEST_XML:
            raise LiasseError("too-large.xml")
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
        try:
            return etree.fromstring(content, parser)
        except etree.XMLSyntaxError:
            raise LiasseError("corrupt.file") from None

    def pictures(self) -> list[Attachment]:
        return [
            Attachment(n, c, inline=True) for n, c in self.files.items() if _PICTURE.fullmatch(n)
        ]


def name_of(element: Any) -> str:
    """Without its namespace, which differs between the versions of a format."""
    return str(element.tag.rpartition("}")[2]) if isinstance(element.tag, str) else ""


def attributes(element: Any) -> dict[str, str]:
    """By their local names. There are none for None."""
    items = () if element is None else element.attrib.items()
    return {key.rpartition("}")[2]: value for key, value in items}


def integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else default


def own_elements(holder: Any, name: str) -> list[Any]:
    """At any depth, but not those of another such holder inside it, as of a table in a cell."""
    found = holder.iter("{*}" + name)
    return [each for each in found if next(each.iterancestors(holder.tag)) is holder]
