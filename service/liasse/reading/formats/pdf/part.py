"""A PDF's pages: their own text where it is sound, and OCR of whatever else they show."""

import hashlib
import io
import math
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import BinaryIO

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw
from rapidfuzz import fuzz

from liasse.errors import LiasseError
from liasse.models.page import Page
from liasse.reading.formats.pdf import ocr_regions, text_layer
from liasse.reading.options import OcrOptions
from liasse.reading.part import Content
from liasse.reading.reading_order import build_page
from liasse.reading.runs import Run, Sides
from liasse.reading.scans import run_ocr, with_quality_warnings

_DPI = 300
_LEAST_SIDE_PIXELS = 1500
_MOST_PIXELS = 25_000_000
_MARGIN_POINTS = 6
_USES_OF_ONE_OPENING = 50
_MOST_ATTACHMENTS = 20
_LARGEST_XML = 20 * 2**20
# PDFium looks this far for the header; a longer preamble is cut off.
_HEADER_REACH = 1000


@dataclass(frozen=True)
class PdfPart:
    content: Content
    password: str | None = field(repr=False)
    _last_ocr: dict[object, tuple[list[Run], float]] = field(default_factory=dict)
    """The last picture read: a letterhead comes back on every page."""
    _open_document: list[pdfium.PdfDocument] = field(default_factory=list)
    """The open document, once for each use that it has left: finding a late page anew is slow."""
    _mismapped_fonts: dict[bytes, bool] = field(default_factory=dict)

    def count(self) -> int:
        with self.opened() as document:
            return len(document)

    def xml_files(self) -> Iterator[bytes]:
        """The attachments that may be an electronic invoice."""
        with self.opened() as document:
            for index in range(min(_MOST_ATTACHMENTS, document.count_attachments())):
                with suppress(pdfium.PdfiumError, UnicodeError):
                    attachment = document.get_attachment(index)
                    if attachment.get_name().lower().endswith(".xml"):
                        yield bytes(memoryview(attachment.get_data())[:_LARGEST_XML])

    def image(self, index: int, longest_side: int) -> Image.Image:
        with self.opened() as document:
            self._open_document.clear()
            page = document[index]
            image: Image.Image = page.render((longest_side - 0.5) / max(page.get_size())).to_pil()
            return image.convert("RGB")

    def read(self, index: int, options: OcrOptions) -> Page:
        with self.opened() as document, closing(_flattened(document, index)) as page:
            frame = text_layer.Frame(page)
            layer = text_layer.read(page, frame)
            for font, runs in layer.suspect_fonts().items():
                if self._is_mismapped(page, font, runs):
                    layer.reject(runs)
            regions = ocr_regions.regions(page, frame)
            regions += [span.sides for run in layer.garbled for span in run.spans]
            if not regions:
                return build_page(layer.trusted or layer.hidden, frame.size, "text-layer")
            self._open_document.clear()
            layer.hide_trusted_words()
            image, corner, scale = _render_regions(page, regions)
        found, unread = self._cached_ocr(image, options)
        runs = [run.moved(1 / scale, corner) for run in found]
        if _length(runs) < _length(layer.hidden) / 2:  # As when handwriting was transcribed.
            runs = layer.hidden
        runs = _not_covered(runs, layer.trusted)
        read = build_page(layer.trusted + runs, frame.size, options.method)
        # A logo or a photograph beside sound text deserves no warning.
        is_scan = image.width * image.height / scale**2 > 0.7 * math.prod(frame.size)
        if not layer.trusted or (is_scan and _length(runs) > _length(layer.trusted)):
            return with_quality_warnings(read, image, unread)
        return read

    def _is_mismapped(self, page: pdfium.PdfPage, font: bytes, runs: list[Run]) -> bool:
        """Whether a font gives other characters than it draws. Looking at a line of it tells."""
        if font not in self._mismapped_fonts:
            longest = max(runs, key=lambda run: len(run.text))
            claimed = longest.text.casefold()
            if len(set(claimed)) < 5 or not all(each < "\u0250" for each in claimed):
                return False
            image, _, _ = _render_regions(page, [span.sides for span in longest.spans])
            seen = [run.text.casefold() for run in run_ocr(image, OcrOptions(engine="neural"))[0]]
            likeness = fuzz.partial_ratio(claimed, " ".join(seen))
            self._mismapped_fonts[font] = len("".join(seen)) > len(claimed) / 2 and likeness < 50
        return self._mismapped_fonts[font]

    def _cached_ocr(self, image: Image.Image, options: OcrOptions) -> tuple[list[Run], float]:
        key = hashlib.sha256(image.tobytes()).digest(), image.size, options
        if key not in self._last_ocr:
            self._last_ocr.clear()
            self._last_ocr[key] = run_ocr(image, options)
        return self._last_ocr[key]

    @contextmanager
    def opened(self) -> Iterator[pdfium.PdfDocument]:
        """An open document keeps every image that it has decoded, so whoever draws forgets it."""
        try:
            if not self._open_document:
                document = pdfium.PdfDocument(self.from_header(), self.password)
                document.init_forms()
                self._open_document.extend([document] * _USES_OF_ONE_OPENING)
            document = self._open_document.pop()
            try:
                yield document
            finally:
                if not self._open_document:
                    document.close()
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise LiasseError("encrypted.certificate") from None
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise LiasseError("corrupt.pdf") from error
            cause = "wrong-password" if self.password else "no-password"
            raise LiasseError(f"encrypted.{cause}") from None

    def from_header(self) -> Content:
        file: BinaryIO
        file = (
            io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")
        )
        with file:
            start = file.read(8192).find(b"%PDF-")
            if start <= _HEADER_REACH:
                return self.content
            file.seek(start)
            return file.read()


def _flattened(document: pdfium.PdfDocument, index: int) -> pdfium.PdfPage:
    """Filled fields and typed notes reach the text only once they are merged into the page."""
    page = document[index]
    if raw.FPDFPage_GetAnnotCount(page) <= 0:
        return page
    if raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) != raw.FLATTEN_SUCCESS:
        return page
    page.close()
    return document[index]


def _render_regions(
    page: pdfium.PdfPage, regions: list[Sides]
) -> tuple[Image.Image, complex, float]:
    """The part of the page around the regions, its top left corner, and its pixels to a point."""
    width, height = page.get_size()
    lefts, tops, rights, bottoms = zip(*regions, strict=True)
    margins = (min(lefts), height - max(bottoms), width - max(rights), min(tops))
    left, bottom, right, top = (max(0, margin - _MARGIN_POINTS) for margin in margins)
    area = (width - left - right) * (height - top - bottom)
    wanted = max(_DPI / 72, _LEAST_SIDE_PIXELS / max(width, height))
    scale = min(wanted, math.sqrt(_MOST_PIXELS / area))
    bitmap = page.render(scale, crop=(left, bottom, right, top), grayscale=True)
    return bitmap.to_pil().copy(), complex(left, top), scale


def _length(runs: list[Run]) -> int:
    return sum(len(span.text) for run in runs for span in run.spans)


def _not_covered(runs: list[Run], trusted: list[Run]) -> list[Run]:
    """Without the words that the layer gives too, as when a scan lies over or under its text."""
    taken = [span.sides for run in trusted for span in run.spans]

    def is_free(sides: Sides) -> bool:
        x, y = (sides[0] + sides[2]) / 2, (sides[1] + sides[3]) / 2
        height = sides[3] - sides[1]
        # A watermark is much larger than the words that it lies across.
        return not any(s[0] < x < s[2] and s[1] < y < s[3] < s[1] + 2.5 * height for s in taken)

    free = (Run([s for s in r.spans if is_free(s.sides)], r.start, r.end, r.height) for r in runs)
    return [run for run in free if run.spans]
