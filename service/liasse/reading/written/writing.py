"""What a written file holds."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Enclosure:
    name: str
    content: bytes
    inline: bool = False
    """Shown in the flow of the text, not attached to it."""


@dataclass(frozen=True)
class Writing:
    text: str
    """Tabs part the cells of a row, and a form feed starts a page."""
    enclosures: list[Enclosure] = field(default_factory=list)
