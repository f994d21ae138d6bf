"""The words that a PDF page claims to hold, sorted by what the page really shows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from liasse.reading.formats.pdf import glyphs
from liasse.reading.formats.pdf.characters import characters_of
from liasse.reading.formats.pdf.concealment import doubtful_texts
from liasse.reading.formats.pdf.drawings import Drawing, Drawings, address_of
from liasse.reading.formats.pdf.letter_spacing import SPACED_LETTERS, with_letters_joined
from liasse.reading.formats.pdf.visibility import unseen_glyphs
from liasse.reading.formats.pdf.words import LayerRun, runs_of, words_of
from liasse.reading.runs import sides_around
from liasse.reading.superscripts import with_cents

_SMALLEST_PRINT_POINTS = 1.5


@dataclass
class Layer:
    """It holds for as long as the page is open."""

    text_page: Any
    trusted: list[LayerRun]
    garbled: list[LayerRun]
    hidden: list[LayerRun]

    def reject(self, runs: Iterable[LayerRun]) -> None:
        rejected = {id(run): run for run in runs}
        self.trusted = [run for run in self.trusted if id(run) not in rejected]
        self.garbled += rejected.values()

    def drawings_of(self, runs: list[LayerRun]) -> set[int]:
        positions = (position for run in runs for word in run.words for position in word.positions)
        return {address_of(raw.FPDFText_GetTextObject(self.text_page, at)) for at in positions}


def read(page: pdfium.PdfPage, drawings: Drawings, has_layers: Callable[[], bool]) -> Layer:
    text_page, frame = page.get_textpage(), drawings.frame
    characters = characters_of(text_page.raw)
    runs = runs_of(words_of(text_page.raw, characters, frame), text_page.raw, frame)
    glyphs.mark_irregular(runs, text_page.raw, characters)
    doubtful = doubtful_texts(drawings, has_layers)
    _mark_touching(runs, doubtful, drawings)

    def rebuilt(some: list[glyphs.Glyph]) -> list[LayerRun]:
        return runs_of(glyphs.words_from(some, text_page.raw, characters), text_page.raw, frame)

    hidden: list[LayerRun] = []
    if irregular := [run for run in runs if run.is_irregular]:
        closer = glyphs.glyphs_of(irregular, text_page.raw, characters, frame)
        unseen = unseen_glyphs(page, text_page, drawings, doubtful, closer) if doubtful else set()
        hidden = rebuilt([glyph for glyph in closer if glyph.position in unseen])
        mended = rebuilt([glyph for glyph in closer if glyph.position not in unseen])
        for run in mended:
            _write_cents(run)
        runs = [run for run in runs if not run.is_irregular] + mended
        runs.sort(key=lambda run: run.words[0].positions[0])
    if irregular or SPACED_LETTERS.search(characters):
        runs = with_letters_joined(runs, text_page.raw)

    smallest = min(_SMALLEST_PRINT_POINTS, max(frame.size) / 500)
    layer = Layer(text_page, [], [], hidden)
    for run in runs:
        is_speck = 0 < run.height < smallest and abs(run.end - run.start) < smallest * len(run.text)
        (layer.hidden if is_speck else layer.garbled if run.is_garbled else layer.trusted).append(
            run
        )
    return layer


def _write_cents(run: LayerRun) -> None:
    """Cents that stood apart join their units, and leave an empty word."""
    texts = zip(run.words, with_cents(run.text).split(" "), strict=True)
    words = [replace(word, span=word.span._replace(text=text)) for word, text in texts]
    run.words = [word for word in words if word.span.text or word.is_garbled]
    run.spans = [word.span for word in run.words]


def _mark_touching(runs: list[LayerRun], doubtful: list[Drawing], drawings: Drawings) -> None:
    if not doubtful:
        return
    boxes = np.array([drawings.sides(text) for text in doubtful])
    for run in runs:
        sides = sides_around(span.sides for span in run.spans)
        touches = (boxes[:, :2] <= sides[2:]) & (boxes[:, 2:] >= sides[:2])
        run.is_irregular |= bool(touches.all(1).any())
