"""A saved page whose boxes are decoded only when asked for.

They are most of its bulk, and the rules look at few of those of a long document.
"""

from dataclasses import dataclass, field

import msgspec

from liasse.models.page import Box, Line, Page, page_decoder

_BOX = msgspec.json.Decoder(Box, strict=False)


class _LazyWord(msgspec.Struct, gc=False):
    """What the rules use of a `Word`."""

    text: str
    saved_box: msgspec.Raw = msgspec.field(name="box")
    confidence: float
    starts_cell: bool = False

    @property
    def box(self) -> Box:
        return _BOX.decode(self.saved_box)


@dataclass(slots=True)
class _LazyLine(Line):
    words: list[_LazyWord]  # type: ignore[assignment]


@dataclass(slots=True)
class _LazyPage(Page):
    lines: list[_LazyLine] = field(default_factory=list)  # type: ignore[assignment]


decode_lazy_page = page_decoder(_LazyPage)
