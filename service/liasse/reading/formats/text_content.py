"""What a file with text but no pages holds."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes
    inline: bool = False
    """Shown in the flow of the text, not attached to it."""


@dataclass(frozen=True)
class TextContent:
    text: str
    """Tabs part the cells of a row, and a form feed starts a page."""
    attachments: list[Attachment] = field(default_factory=list)
