"""What is to be read, and how."""

from dataclasses import dataclass, field
from pathlib import Path

from liasse.formats import Format


@dataclass(frozen=True)
class Source:
    path: Path
    format: Format
    lang: str | None = None
    password: str | None = field(default=None, repr=False)
