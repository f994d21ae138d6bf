"""The words that a PDF page already holds."""

import re

import pypdfium2 as pdfium

from liasse.pages import Box, Line, Word

_FEWEST_CHARACTERS = 50


def read(page: pdfium.PdfPage) -> list[Line]:
    layer = page.get_textpage()
    text = "".join(
        chr(pdfium.raw.FPDFText_GetUnicode(layer, i)) for i in range(layer.count_chars())
    )
    size = page.get_size()

    def box(index: int) -> Box:
        left, bottom, right, top = layer.get_charbox(index, loose=True)
        return Box.within(size, left, size[1] - top, right, size[1] - bottom)

    return [
        Line(
            [
                Word(
                    word[0],
                    Box.around(
                        [box(row.start() + word.start()), box(row.start() + word.end() - 1)]
                    ),
                    1.0,
                )
                for word in re.finditer(r"\S+", row[0])
            ]
        )
        for row in re.finditer(r"\S[^\r\n]*", text)
    ]


def is_sound(lines: list[Line]) -> bool:
    text = "".join(line.text for line in lines)
    return len(text) >= _FEWEST_CHARACTERS and sum(map(str.isalnum, text)) > len(text) / 2
