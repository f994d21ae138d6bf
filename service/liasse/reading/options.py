"""How a document is to be read."""

from dataclasses import dataclass

from liasse.models.page import Engine, Method


@dataclass(frozen=True)
class OcrOptions:
    lang: str | None = None
    engine: Engine = "auto"
    tesseract_program: bool = False

    @property
    def method(self) -> Method:
        """Of a page on which OCR finds nothing."""
        return "tesseract" if self.engine == "tesseract" else "neural"
