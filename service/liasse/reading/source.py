"""What is to be read, and how."""

from dataclasses import dataclass, field
from pathlib import Path

from liasse.formats import Format
from liasse.pages import Method
from liasse.settings import Engine


@dataclass(frozen=True)
class Source:
    path: Path
    format: Format
    password: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Options:
    lang: str | None = None
    engine: Engine = "auto"
    tesseract_program: bool = False

    @property
    def method(self) -> Method:
        """Of a page on which OCR finds nothing."""
        return "tesseract" if self.engine == "tesseract" else "neural"
