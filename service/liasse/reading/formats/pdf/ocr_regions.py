"""Where a PDF page may show text that its layer does not hold: pictures and outlines."""

from pypdfium2 import raw

from liasse.reading.formats.pdf import calls
from liasse.reading.formats.pdf.drawings import Drawings
from liasse.reading.runs import Sides

# A rule or a frame has fewer segments than a letter, and a few rounded frames fewer than a word.
_LETTER_SEGMENTS = 10
_WORD_SEGMENTS = 60
_SMALLEST_PICTURE_POINTS = 15


def pictures_and_outlines(drawings: Drawings) -> tuple[list[Sides], list[Sides]]:
    pictures: list[Sides] = []
    outlines: list[Sides] = []
    segments = 0
    for shape in drawings.shapes:
        is_picture = shape.type == raw.FPDF_PAGEOBJ_IMAGE
        count = calls.path_segment_count(shape.handle)
        if not is_picture and count < _LETTER_SEGMENTS:
            continue
        if drawings.frame.shows(sides := drawings.sides(shape)):
            (pictures if is_picture else outlines).append(sides)
            segments += max(0, count)
    # Some scanners cut a page into thin bands, so a picture is small only if it is so both ways.
    pictures = [s for s in pictures if max(s[2] - s[0], s[3] - s[1]) >= _SMALLEST_PICTURE_POINTS]
    return pictures, outlines if segments >= _WORD_SEGMENTS else []
