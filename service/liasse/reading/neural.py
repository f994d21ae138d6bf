"""The embedded engine: the PP-OCR models inside the rapidocr wheel."""

from functools import cache
from typing import Any

from PIL import Image

from liasse.pages import Box, Line, Word


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    )


def read(image: Image.Image) -> list[Line]:
    found = _engine()(image, return_word_box=True, use_cls=False)
    if not found.txts:
        return []
    return [
        Line(
            [
                Word(text, Box.within(image.size, *corners[0], *corners[2]), score)
                for text, score, corners in line
            ]
        )
        for line in found.word_results
    ]
