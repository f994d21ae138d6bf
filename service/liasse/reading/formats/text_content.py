"""What a file with text but no pages holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from liasse.errors import LiasseError
from liasse.models.problems import DocumentWarning


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes
    inline: bool = False
    """Shown in the flow of the text, not attached to it."""


@dataclass
class TextContent:
    text: str = ""
    """Tabs part cells, a form feed starts a page, and `structure` marks tables and headings."""
    attachments: list[Attachment] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    """The pieces of text that the file's own program would not show."""
    warnings: list[DocumentWarning] = field(default_factory=list)

    def include(self, other: "TextContent") -> str:
        """Take over all that goes with another text, and return that text to be placed."""
        self.attachments += other.attachments
        self.hidden += [*other.hidden, "\n"]
        self.warnings += other.warnings
        return other.text


def skipped(name: str, error: LiasseError) -> DocumentWarning:
    warning = DocumentWarning.of("attachment-skipped", None, name=name[:200], reason=str(error))
    return warning.model_copy(update={"file_name": name[:200]})


def printed_margins(texts: Iterable[str]) -> list[str]:
    """Of a sheet's headers and footers, those that say more than "Page", such as an account."""
    return [text for text in texts if any(map(str.isdigit, text))]
