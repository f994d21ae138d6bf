"""Image files, through Pillow."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageSequence

from liasse.errors import LiasseError
from liasse.file_format import Format
from liasse.models.page import Page
from liasse.reading.options import OcrOptions
from liasse.reading.page_builder import build_page
from liasse.reading.part import Content
from liasse.reading.scans import run_ocr, with_quality_warnings

pillow_heif.register_heif_opener(thumbnails=False, decode_threads=1)

_MOST_DECODED_PIXELS = 110_000_000
_MOST_READ_PIXELS = 36_000_000
_THUMBNAIL_OR_MASK = 0b101
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error)
_EXIF_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True, eq=False)
class ImagePart:
    content: Content
    format: Format

    def count(self) -> int:
        # The further frames of other formats are animations, previews or depth maps.
        return len(self._tiff_pages) if self.format is Format.TIFF else 1

    @cached_property
    def _tiff_pages(self) -> list[int]:
        """The frames that are no thumbnail or mask of another."""
        with self.opened() as image:
            frames = ImageSequence.Iterator(image)
            kinds = [each.getexif().get(ExifTags.Base.NewSubfileType, 0) for each in frames]
        return [at for at, kind in enumerate(kinds) if not kind & _THUMBNAIL_OR_MASK] or [0]

    def seek(self, file: Image.Image, index: int) -> None:
        if self.format is Format.TIFF:
            file.seek(self._tiff_pages[index])

    def area(self) -> int:
        with self.opened() as image:
            return image.width * image.height

    def read(self, index: int, options: OcrOptions) -> Page:
        image = self.frame(index, "L", math.inf)
        runs, unread, segments = run_ocr(image, options)
        page = build_page(runs, image.size, options.method, segments)
        return with_quality_warnings(page, image, unread)

    def image(self, index: int, longest_side: int) -> Image.Image:
        image = self.frame(index, "RGB", longest_side)
        image.thumbnail((longest_side, longest_side))
        return image

    @contextmanager
    def opened(self) -> Iterator[Image.Image]:
        file = io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content
        decoder = "HEIF" if self.format is Format.HEIC else self.format.name
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(file, "r", [decoder]) as image,
            ):
                yield image
        except _DAMAGE as error:
            raise LiasseError("corrupt.image") from error

    def frame(self, index: int, mode: str, longest_side: float) -> Image.Image:
        with self.opened() as container:
            self.seek(container, index)
            file = self._jpeg_inside(container) or container
            wanted = min(longest_side / max(file.size), _share_within(file, _MOST_READ_PIXELS / 4))
            file.draft(mode, (math.ceil(file.width * wanted), math.ceil(file.height * wanted)))
            if file.width * file.height > _MOST_DECODED_PIXELS:
                raise LiasseError("too-large.pixels")
            image = _flattened(file, mode)
            image = image.reduce(math.ceil(1 / _share_within(image, _MOST_READ_PIXELS)))
            image = _with_square_pixels(image, container.info.get("dpi"))
            with suppress(*_DAMAGE, KeyError):  # Damaged EXIF, or none: the text tells the way up.
                image = image.transpose(_EXIF_TURNS[container.getexif()[ExifTags.Base.Orientation]])
            return image

    def _jpeg_inside(self, frame: Image.Image) -> Image.Image | None:
        """Copiers put a whole JPEG file in a TIFF, in a way that Pillow reads only in colour."""
        tags = getattr(frame, "tag_v2", {})
        start = tags.get(ExifTags.Base.JpegIFOffset)
        if not start or tags.get(ExifTags.Base.SamplesPerPixel, 1) != 1:
            return None
        content = self.content if isinstance(self.content, bytes) else self.content.read_bytes()
        return Image.open(io.BytesIO(content[start:]), "r", ["JPEG"])


def _share_within(image: Image.Image, pixels: float) -> float:
    return min(1.0, math.sqrt(pixels / (image.width * image.height)))


def _flattened(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these deep greys, not scale them.
        levels = np.asarray(image, np.float32)
        if getattr(image, "tag_v2", {}).get(ExifTags.Base.PhotometricInterpretation) == 0:
            levels = levels.max() - levels  # White is zero, which it heeds only in 8 bits or fewer.
        image = Image.fromarray((levels * (255 / max(1e-6, levels.max()))).astype(np.uint8))
    if image.mode == "LAB":
        image = image.getchannel("L")
    if not image.has_transparency_data:
        return image.convert(mode)
    coloured = image if image.mode == "RGBA" else image.convert("RGBA")
    opacity, ink = coloured.getchannel("A"), coloured.convert(mode)
    levels_shown = np.flatnonzero(ink.convert("L").histogram(opacity))
    only_light_ink = opacity.getextrema()[0] == 0 and levels_shown.size and levels_shown[0] > 200
    paper = Image.new(mode, image.size, "black" if only_light_ink else "white")
    paper.paste(ink, mask=opacity)
    return paper


def _with_square_pixels(image: Image.Image, dpi: tuple[float, float] | None) -> Image.Image:
    """A fax has half as many rows to the inch as columns. Any other use of the DPI is unsafe."""
    ratio = float(dpi[0]) / float(dpi[1]) if dpi and all(50 <= each <= 1200 for each in dpi) else 1
    if 0.9 < ratio < 1.1 or not 0.4 < ratio < 2.5:
        return image
    return image.resize((image.width, max(1, round(image.height * ratio))))
