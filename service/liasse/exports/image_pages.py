"""An image as a PDF page, with no loss wherever a PDF can avoid it."""

import io
import math
import zlib
from pathlib import Path

import pikepdf
from pikepdf import Name
from PIL import ExifTags, Image

from liasse.file_format import Format
from liasse.reading.formats.image import ImagePart

_LONGEST_SIDE = 842  # As A4: a DPI tag is too often wrong.
_COLOURS = {"1": "/DeviceGray", "L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}
# A PDF cannot hold these as they are, and a photograph stored without loss is ten times the size.
_PHOTO_FORMATS = frozenset({Format.HEIC, Format.AVIF, Format.WEBP, Format.JPEG2000})
# For each EXIF orientation, the matrix that stands the unit square upright.
_UPRIGHT = {
    2: "-1 0 0 1 1 0",
    3: "-1 0 0 -1 1 1",
    4: "1 0 0 -1 0 1",
    5: "0 -1 -1 0 1 1",
    6: "0 -1 1 0 0 1",
    7: "0 1 1 0 0 0",
    8: "0 1 -1 0 1 0",
}


def add_image_page(pdf: pikepdf.Pdf, part: ImagePart, index: int) -> pikepdf.Page:
    with part.opened() as file:
        if part.format is Format.JPEG and file.mode in _COLOURS:
            content = part.content.read_bytes() if isinstance(part.content, Path) else part.content
            picture = _embedded(pdf, file, content, Name.DCTDecode)
            if file.mode == "CMYK" and "adobe" in file.info:
                picture.Decode = [1, 0] * 4
            orientation = file.getexif().get(ExifTags.Base.Orientation, 1)
            size = file.size[::-1] if orientation in {5, 6, 7, 8} else file.size
            return _page_showing(pdf, picture, size, _UPRIGHT.get(orientation, "1 0 0 1 0 0"))
        part.seek(file, index)
        is_grey = file.mode.startswith(("1", "L", "I", "F"))
    image = part.frame(index, "L" if is_grey else "RGB", math.inf)
    if part.format in _PHOTO_FORMATS:
        image.save(encoded := io.BytesIO(), "JPEG", quality=95)
        picture = _embedded(pdf, image, encoded.getvalue(), Name.DCTDecode)
    else:
        if is_grey and not any(image.histogram()[1:255]):
            image = image.convert("1")
        picture = _embedded(pdf, image, zlib.compress(image.tobytes()), Name.FlateDecode)
    return _page_showing(pdf, picture, image.size, "1 0 0 1 0 0")


def _embedded(pdf: pikepdf.Pdf, image: Image.Image, content: bytes, coding: Name) -> pikepdf.Stream:
    return pdf.make_stream(
        content,
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=image.width,
        Height=image.height,
        ColorSpace=Name(_COLOURS[image.mode]),
        BitsPerComponent=1 if image.mode == "1" else 8,
        Filter=coding,
    )


def _page_showing(
    pdf: pikepdf.Pdf, picture: pikepdf.Stream, size: tuple[int, ...], matrix: str
) -> pikepdf.Page:
    width, height = (max(3, round(side * _LONGEST_SIDE / max(size), 2)) for side in size)
    page = pdf.add_blank_page(page_size=(width, height))
    name = page.add_resource(picture, Name.XObject, Name.Scan)
    page.contents_add(f"q {width} 0 0 {height} 0 0 cm {matrix} cm {name} Do Q\n".encode())
    return page
