"""The Tesseract engine."""

import tempfile
from itertools import groupby

import pytesseract
from PIL import Image

from liasse.pages import Box, Line, Word


def read(image: Image.Image, lang: str) -> list[Line]:
    # Our own PGM: pytesseract would recompress an image, and Tesseract trusts any file it is given.
    with tempfile.NamedTemporaryFile(suffix=".pgm") as file:
        image.convert("L").save(file.name)
        table = pytesseract.image_to_data(file.name, lang=lang, config="--dpi 300")
    rows = [row.split("\t") for row in table.splitlines()]
    words = [row for row in rows if row[0] == "5" and row[-1].strip()]
    return [
        Line([_word(row, image.size) for row in line], starts_paragraph=place[2] == "1")
        for place, line in groupby(words, key=lambda row: row[2:5])
    ]


def _word(row: list[str], size: tuple[int, int]) -> Word:
    left, top, width, height, confidence = map(float, row[6:11])
    box = Box.within(size, left, top, left + width, top + height)
    return Word(row[11].strip(), box, round(confidence / 100, 3))
