"""Decoding image files, with Pillow."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from liasse.errors import LiasseError, corrupt
from liasse.formats import Format
from liasse.reading.source import Source


@contextmanager
def _opened(source: Source) -> Iterator[Image.Image]:
    try:
        with Image.open(source.path, formats=[source.format.name]) as image:
            yield image
    except Image.DecompressionBombError:
        raise LiasseError("too-large", "This image has too many pixels. Make it smaller.") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        raise corrupt("image") from error


def count_frames(source: Source) -> int:
    with _opened(source) as image:
        return getattr(image, "n_frames", 1) if source.format is Format.TIFF else 1


def load_frame(source: Source, number: int) -> Image.Image:
    with _opened(source) as image:
        image.seek(number - 1)
        upright = ImageOps.exif_transpose(image).convert("RGBA")
        return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert(
            "RGB"
        )
