"""Surveys that are set side by side, each with what it says under its name."""

from itertools import islice, takewhile

from liasse.extraction.surveys.headings import Heading
from liasse.extraction.surveys.outline import Outline
from liasse.extraction.transcript import Cell, Transcript

_MOST_ROWS = 6


def columns_of(transcript: Transcript, outline: Outline) -> dict[Heading, list[Cell]]:
    """The cells under each name that has another name beside it."""
    names = {each.cell for each in outline.headings}
    columns = {}
    for heading in outline.headings:
        cell = heading.cell
        beside = [next(transcript.beside(cell, step), None) for step in (-1, 1)]
        is_whole_cell = transcript.cell_at(cell.start) == cell
        if is_whole_cell and heading.is_ticked is None and names.intersection(beside):
            below = takewhile(lambda each: each not in names, transcript.column(cell, 1))
            if cells := list(islice(below, _MOST_ROWS)):
                columns[heading] = cells
    return columns
