"""The one thing that every format provides. An e-mail has several: its text, then each file."""

from pathlib import Path
from typing import Protocol

from PIL import Image

from liasse.models.page import Page
from liasse.reading.options import OcrOptions

Image.MAX_IMAGE_PIXELS = None  # Each part checks, once a JPEG has been set to decode smaller.

Content = Path | bytes


class Part(Protocol):
    def count(self) -> int: ...

    def read(self, index: int, options: OcrOptions) -> Page:
        """The page at this index, from 0. The document numbers it."""

    def image(self, index: int, longest_side: int) -> Image.Image:
        """The page as it is stored, before any `rotation`."""
