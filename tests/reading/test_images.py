import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps, TiffImagePlugin
from reportlab.pdfgen.canvas import Canvas

from liasse.errors import LiasseError
from tests.support.documents import ENGLISH, FRENCH, encoded, heic, picture
from tests.support.processes import address
from tests.support.reading import pages_in, text_in, unpacked

SENTENCE = "Reçu la somme de 1 250,40 euros"
LINE = picture(SENTENCE, (800, 160))
PROSE = picture("\n".join([FRENCH] * 4), (1300, 860))


def with_orientation(image, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return encoded(image, "JPEG", exif=exif)


def ink_only(level):
    image = Image.new("LA", LINE.size, (level, 0))
    image.putalpha(ImageOps.invert(LINE))
    return encoded(image)


def with_thumbnail():
    with TiffImagePlugin.AppendingTiffWriter(buffer := io.BytesIO()) as tiff:
        for image, kind in ((LINE.reduce(4), 1), (LINE, 0)):
            image.save(tiff, "TIFF", tiffinfo={254: kind})
            tiff.newFrame()
    return buffer.getvalue()


def old_style_jpeg_tiff():
    jpeg = encoded(LINE, "JPEG")
    jpeg += bytes(len(jpeg) % 2)
    tags = {256: LINE.width, 257: LINE.height, 258: 8, 259: 6, 262: 1, 273: 8, 277: 1}
    tags |= {278: LINE.height, 279: len(jpeg), 512: 1, 513: 8, 514: len(jpeg)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    header = b"II*\0" + struct.pack("<I", 8 + len(jpeg))
    return header + jpeg + struct.pack("<H", len(tags)) + entries + bytes(4)


FILES = {
    **{kind: encoded(LINE, kind) for kind in ("WEBP", "GIF", "BMP", "AVIF", "TIFF", "JPEG2000")},
    "HEIC": heic(LINE),
    "thumbnail first": with_thumbnail(),
    "old jpeg": old_style_jpeg_tiff(),
    "cmyk": encoded(LINE.convert("CMYK"), "JPEG"),
    "16 bits": encoded(Image.fromarray(np.asarray(LINE).astype(np.uint16) * 200 + 3000)),
    "black on nothing": ink_only(0),
    "white on nothing": ink_only(255),
    "white on black": encoded(ImageOps.invert(LINE)),
    "absurd dpi": encoded(LINE, dpi=(1, 90000)),
    "fax": encoded(LINE.resize((800, 80)), "TIFF", dpi=(204, 98)),
    "exif 0": with_orientation(LINE, 0),
    "exif 2": with_orientation(ImageOps.mirror(LINE), 2),
    "exif 6": with_orientation(LINE.rotate(90, expand=True), 6),
}


@pytest.mark.parametrize("name", FILES)
def test_ordinary_images(name):
    [page] = pages_in(FILES[name])
    assert ([line.text for line in page.lines], page.rotation) == ([SENTENCE], 0)


def test_deep_greys_where_white_is_zero_show_black_on_white():
    levels = (255 - np.asarray(LINE).astype(np.uint16)) * 257
    [(part, index)] = unpacked(encoded(Image.fromarray(levels), "TIFF", tiffinfo={262: 0})).pages
    assert part.image(index, 200).getpixel((0, 0)) == (255, 255, 255)


def test_a_turned_tiff_is_turned_only_once():
    turned = encoded(LINE.rotate(90, expand=True), "TIFF", tiffinfo={274: 6})
    assert pages_in(turned)[0].rotation == 0


@pytest.mark.parametrize("angle", [90, 180, 270, 12, 173])
def test_boxes_fit_the_served_image_however_the_page_lay(server, angle):
    content = encoded(picture(ENGLISH).rotate(angle, Image.BICUBIC, expand=True, fillcolor=255))
    result = server.read(content)
    assert result["text"].split() == ENGLISH.split()
    assert result["pages"][0]["rotation"] == round(angle / 90) * 90
    served = server.http.get(f"{address(content)}/pages/1/image")
    ink = np.asarray(Image.open(io.BytesIO(served.content)).convert("L")) < 128
    boxed = np.zeros_like(ink)
    for word in server.http.get(f"{address(content)}/pages/1/words").json()["words"]:
        left, top, right, bottom = np.rint(np.tile(ink.shape[::-1], 2) * word["box"]).astype(int)
        boxed[top:bottom, left:right] = True
    assert (ink & boxed).sum() > 0.95 * ink.sum()
    assert boxed.mean() < 0.3


def test_a_long_page_is_served_wide_enough_to_read(server):
    canvas = Canvas(receipt := io.BytesIO(), pagesize=(200, 1600))
    canvas.drawString(10, 1500, "Quincaillerie du Port, total 12,50")
    canvas.save()
    server.read(content := receipt.getvalue())
    served = server.http.get(f"{address(content)}/pages/1/image")
    assert Image.open(io.BytesIO(served.content)).size == (1000, 8000)


def test_page_images_are_validated_and_missing_pages_refused(server):
    server.read(content := encoded(LINE))
    at = f"{address(content)}/pages"
    first = server.http.get(f"{at}/1/image?size=thumbnail")
    assert Image.open(io.BytesIO(first.content)).size == (200, 40)
    known = {"If-None-Match": first.headers["ETag"]}
    assert server.http.get(f"{at}/1/image?size=thumbnail", headers=known).status_code == 304
    for missing in ("0/image", "2/image", "2/words"):
        assert server.http.get(f"{at}/{missing}").status_code == 404


def test_a_photo_with_shadow_and_perspective():
    tilted = picture(FRENCH).transform(
        (1300, 520), Image.PERSPECTIVE, (1.1, 0.1, -60, 0.03, 1.1, -70, 1e-4, 1e-4), Image.BICUBIC,
        fillcolor=90,
    )  # fmt: skip
    shaded = np.asarray(tilted) * np.linspace(0.35, 0.95, 1300)
    assert text_in(encoded(Image.fromarray(shaded.astype(np.uint8)), "JPEG")) == FRENCH


def test_faded_prose_is_left_to_the_network():
    [faded] = pages_in(encoded(PROSE.point(lambda level: 150 + level // 4)))
    assert (faded.method, faded.lines[0].text) == ("neural", FRENCH.splitlines()[0])


@pytest.mark.parametrize(
    ("engine", "program"), [("neural", False), ("tesseract", False), ("tesseract", True)]
)
def test_an_engine_can_be_forced(engine, program):
    [page] = pages_in(encoded(picture(ENGLISH)), engine=engine, tesseract_program=program)
    assert (page.method, [line.text for line in page.lines]) == (engine, ENGLISH.splitlines())


def test_no_text_is_invented_and_none_is_dropped_in_silence():
    noise = np.random.default_rng(1).integers(0, 256, (30, 40), np.uint8)
    for image, warnings in [
        (Image.new("L", (900, 1200), 250), []),
        (Image.new("L", (1, 1)), []),
        (Image.fromarray(noise).resize((1200, 900), Image.BICUBIC), ["no-text"]),
    ]:
        [page] = pages_in(encoded(image))
        assert (page.lines, [warning.code for warning in page.warnings]) == ([], warnings)
    [blurred] = pages_in(encoded(picture(FRENCH).filter(ImageFilter.GaussianBlur(7))))
    assert blurred.warnings[0].code in {"no-text", "low-confidence"}


@pytest.mark.parametrize(
    ("content", "code"),
    [(encoded(PROSE)[:3000], "corrupt"), (encoded(Image.new("1", (11000, 11000))), "too-large")],
    ids=["cut off", "huge"],
)
def test_images_that_cannot_be_read(content, code):
    with pytest.raises(LiasseError) as raised:
        pages_in(content)
    assert raised.value.code == code


def test_openvino_cannot_report_home():
    pages_in(encoded(LINE))
    with pytest.raises(ImportError):
        __import__("openvino_telemetry")
