"""A PDF's pages: their own text where it is sound, and OCR of whatever else they show."""

import math
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import compress, filterfalse
from typing import NamedTuple, Self

import numpy as np
import pypdfium2 as pdfium
from msgspec import Struct, field
from PIL import Image
from pypdfium2 import raw

from liasse.models.page import Page
from liasse.reading.formats.pdf import logos, ocr_regions, ruling, text_layer
from liasse.reading.formats.pdf.bullets import add_bullets
from liasse.reading.formats.pdf.drawings import Drawings
from liasse.reading.formats.pdf.file import PdfFile
from liasse.reading.formats.pdf.fonts import FontChecker
from liasse.reading.formats.pdf.frame import Frame
from liasse.reading.options import OcrOptions
from liasse.reading.page_builder import build_page
from liasse.reading.runs import Run, Segment, Sides, sides_around
from liasse.reading.scans import run_ocr, with_quality_warnings

_DPI = 300
_LEAST_SIDE_PIXELS = 1500
_MOST_PIXELS = 25_000_000
_MARGIN_POINTS = 6
_TALLEST_LINE_POINTS = 50
_SURE_OF_A_MARK = 0.9
_LEAST_INK_CONTRAST = 40


class _Rendering(NamedTuple):
    image: Image.Image
    corner: complex
    """Its top left, on the page."""
    scale: float
    """Pixels to a point."""

    def _pixels(self, sides: Sides, margin: float = 0) -> tuple[int, int, int, int]:
        around = np.array(sides) + np.repeat([-margin, margin], 2)
        box = (around - [self.corner.real, self.corner.imag] * 2) * self.scale
        left, top, right, bottom = box.clip(0, self.image.size * 2).astype(int).tolist()
        return left, top, right, bottom

    def showing_only(self, regions: list[Sides]) -> Self:
        image = Image.new("L", self.image.size, "white")
        for box in (self._pixels(each, _MARGIN_POINTS + 1) for each in regions):
            image.paste(self.image.crop(box), box)
        return self._replace(image=image)

    def has_ink_under(self, run: Run) -> bool:
        left, top, right, bottom = self._pixels(sides_around(span.sides for span in run.spans))
        if right <= left or bottom <= top:
            return False
        levels = np.asarray(self.image.crop((left, top, right, bottom)))
        return bool(np.ptp(levels) >= _LEAST_INK_CONTRAST)


class PdfPart(Struct, frozen=True, eq=False):
    file: PdfFile
    _fonts: FontChecker = field(default_factory=FontChecker)

    def count(self) -> int:
        with self.file.opened() as document:
            return len(document)

    def image(self, index: int, longest_side: int) -> Image.Image:
        with self.file.opened() as document:
            self.file.close_after_use()
            page = document[index]
            image: Image.Image = page.render((longest_side - 0.5) / max(page.get_size())).to_pil()
            return image.convert("RGB")

    def read(self, index: int, options: OcrOptions) -> Page:
        with self.file.opened() as document, closing(_flattened(document, index)) as page:
            drawings = Drawings.of(page, frame := Frame(page))
            layer = text_layer.read(page, drawings, self.file.has_layers)
            layer.reject(self._fonts.mismapped_runs(layer, partial(_ocr_of_run, page, frame)))
            segments, dots = ruling.ruling_of(drawings)
            add_bullets(layer.trusted, dots)
            pictures, outlines = ocr_regions.pictures_and_outlines(drawings)
            regions = pictures + outlines
            regions += [span.sides for run in layer.garbled for span in run.spans]
            # Under an invisible text, the page may draw the same words in some other way.
            lines = (sides_around(span.sides for span in run.spans) for run in layer.hidden)
            beneath = [s for s in lines if min(s[2] - s[0], s[3] - s[1]) < _TALLEST_LINE_POINTS]
            if not regions and not beneath:
                return _page(layer.trusted, layer.hidden, frame, None, segments)
            self.file.close_after_use()
            drawings.show_only_text(layer.drawings_of(layer.garbled))
            rendering = _render(page, frame, regions + beneath)
        if not regions and not any(map(rendering.has_ink_under, layer.hidden)):
            return _page(layer.trusted, layer.hidden, frame, None, segments)
        if layer.trusted and regions == pictures and not beneath:
            # The rules between a logo and a footer differ from page to page, and hold no text.
            rendering = rendering.showing_only(pictures)
        return _with_ocr(layer, rendering, frame, options, segments)


def _with_ocr(
    layer: text_layer.Layer,
    rendering: _Rendering,
    frame: Frame,
    options: OcrOptions,
    segments: list[Segment],
) -> Page:
    image, corner, scale = rendering
    found, unread, seen = (logos.read_once if layer.trusted else run_ocr)(image, options)
    segments = segments + [(a / scale + corner, b / scale + corner) for a, b in seen]
    runs: Sequence[Run] = [run.moved(1 / scale, corner) for run in found]
    hidden = layer.hidden
    on_ink = [rendering.has_ink_under(run) for run in hidden]
    if _length(earlier_ocr := list(compress(hidden, on_ink))) > _length(layer.trusted):
        hidden = [run for run, is_on_ink in zip(hidden, on_ink, strict=True) if not is_on_ink]
        if _length(runs) < _length(earlier_ocr) / 2:  # As when handwriting was transcribed.
            runs = earlier_ocr
    runs = _not_covered(runs, layer.trusted)
    is_large = image.width * image.height / scale**2 > 0.7 * math.prod(frame.size)
    if not layer.trusted or (is_large and _length(runs) > _length(layer.trusted)):
        read = _page([*layer.trusted, *runs], hidden, frame, options, segments)
        return with_quality_warnings(read, image, unread)
    # A logo or a photograph beside sound text deserves no warning.
    return _page(
        [*layer.trusted, *filterfalse(_is_a_stray_mark, runs)], hidden, frame, options, segments
    )


def _page(
    shown: Sequence[Run],
    hidden: Sequence[Run],
    frame: Frame,
    ocr: OcrOptions | None,
    segments: list[Segment],
) -> Page:
    page = build_page(list(shown), frame.size, ocr.method if ocr else "text-layer", segments)
    page.hidden_text = "\n".join(run.text for run in hidden)
    return page


def _flattened(document: pdfium.PdfDocument, index: int) -> pdfium.PdfPage:
    """Filled fields and typed notes reach the text only once they are merged into the page."""
    page = document[index]
    if raw.FPDFPage_GetAnnotCount(page) <= 0:
        return page
    if raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) != raw.FLATTEN_SUCCESS:
        return page
    page.close()
    return document[index]


def _render(page: pdfium.PdfPage, frame: Frame, regions: list[Sides]) -> _Rendering:
    """The part of the page around the regions."""
    width, height = frame.size
    left, bottom, right, top = crop = frame.margins_around(regions, _MARGIN_POINTS)
    area = (width - left - right) * (height - top - bottom)
    wanted = max(_DPI / 72, _LEAST_SIDE_PIXELS / max(width, height))
    scale = min(wanted, math.sqrt(_MOST_PIXELS / area))
    bitmap = page.render(scale, crop=crop, grayscale=True)
    return _Rendering(bitmap.to_pil().copy(), complex(left, top), scale)


def _ocr_of_run(page: pdfium.PdfPage, frame: Frame, run: Run) -> str:
    image = _render(page, frame, [span.sides for span in run.spans]).image
    return " ".join(each.text for each in run_ocr(image, OcrOptions(engine="neural")).runs)


def _is_a_stray_mark(run: Run) -> bool:
    return len(run.text) <= 2 and run.spans[0].confidence < _SURE_OF_A_MARK


def _length(runs: Sequence[Run]) -> int:
    return sum(len(span.text) for run in runs for span in run.spans)


def _not_covered(runs: Sequence[Run], trusted: Sequence[Run]) -> list[Run]:
    """Without the words that the layer gives too, as when a scan lies under its text."""
    taken = [sides_around(span.sides for span in run.spans) for run in trusted]

    def is_free(sides: Sides) -> bool:
        x, y = (sides[0] + sides[2]) / 2, (sides[1] + sides[3]) / 2
        height = sides[3] - sides[1]
        # A watermark is much larger than the words that it lies across.
        return not any(s[0] < x < s[2] and s[1] < y < s[3] < s[1] + 2.5 * height for s in taken)

    free = (Run([s for s in r.spans if is_free(s.sides)], r.start, r.end, r.height) for r in runs)
    return [run for run in free if run.spans]
