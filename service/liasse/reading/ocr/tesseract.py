"""Tesseract, one line at a time: in this process through tesserocr, or through its program."""

import os
import tempfile
from functools import lru_cache
from typing import Any

from PIL import Image

from liasse.ocr_languages import find_tesseract
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import WHOLE, Cut, Strip, Token, Window

_ONE_LINE = 7
# Its time goes with a line's width, and it reads narrow print just as well.
_STRETCH = 0.7


def read(page: Pixels, strips: list[Strip], lang: str, *, program: bool) -> list[list[Token]]:
    return read_parts(page, [(strip, WHOLE) for strip in strips], lang, program=program)


def read_parts(
    page: Pixels, parts: list[tuple[Strip, Window]], lang: str, *, program: bool
) -> list[list[Token]]:
    cuts = [
        strip.cut(page, 64, height=2.9, fit=lambda width: width * _STRETCH, window=window)
        for strip, window in parts
    ]
    installed = find_tesseract()
    program = program or not (installed and installed.data_directory)
    tables = _by_program(cuts, lang) if program and cuts else [_in_process(c, lang) for c in cuts]
    return [_tokens(table, cut) for table, cut in zip(tables, cuts, strict=True)]


@lru_cache(maxsize=3)
def _library(lang: str) -> Any:
    import tesserocr

    installed = find_tesseract()
    api = tesserocr.PyTessBaseAPI(str(installed and installed.data_directory), lang, _ONE_LINE)
    api.SetVariable("debug_file", os.devnull)
    api.SetVariable("tessedit_do_invert", "0")
    api.SetVariable("textord_all_prop", "1")  # Only its former engine cared for fixed pitch.
    return api


def _in_process(cut: Cut, lang: str) -> list[str]:
    api, (rows, columns) = _library(lang), cut.pixels.shape
    api.SetImageBytes(cut.pixels.tobytes(), columns, rows, 1, columns)
    api.SetSourceResolution(300)
    return str(api.GetTSVText(0)).splitlines()


def _by_program(cuts: list[Cut], lang: str) -> list[list[str]]:
    import pytesseract

    first, *rest = (Image.fromarray(cut.pixels) for cut in cuts)
    # Always a file of our own making: Tesseract takes a text file for a list of files to open.
    with tempfile.NamedTemporaryFile(suffix=".tiff") as file:
        first.save(file.name, save_all=True, append_images=rest)
        options = f"--psm {_ONE_LINE} --dpi 300 -c tessedit_do_invert=0"
        table = pytesseract.image_to_data(file.name, lang=lang, config=options)
    tables: list[list[str]] = [[] for _ in cuts]
    for row in table.splitlines()[1:]:
        tables[int(row.split("\t")[1]) - 1].append(row)
    return tables


def _tokens(table: list[str], cut: Cut) -> list[Token]:
    tokens = []
    for row in table:
        level, *_, left, _, width, _, confidence, text = row.split("\t")
        if level == "5" and text.strip():
            ends = cut.position(int(left)), cut.position(int(left) + int(width))
            tokens.append(Token(text.strip(), *ends, float(confidence) / 100, "tesseract"))
    return tokens
