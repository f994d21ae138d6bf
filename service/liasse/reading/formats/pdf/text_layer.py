"""The words that a PDF page claims to hold, sorted by what the page really shows."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
from msgspec import Struct, structs

from liasse.reading.formats.pdf import glyphs
from liasse.reading.formats.pdf.concealment import doubtful_texts
from liasse.reading.formats.pdf.drawings import Drawing, Drawings, address_of
from liasse.reading.formats.pdf.letter_spacing import with_letters_joined
from liasse.reading.formats.pdf.text_page import TextPage
from liasse.reading.formats.pdf.visibility import unseen_glyphs
from liasse.reading.formats.pdf.words import LayerRun, runs_of, words_of
from liasse.reading.runs import sides_around
from liasse.reading.superscripts import with_cents

_SMALLEST_PRINT_POINTS = 1.5
_MOST_READINGS = 3
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-bd|cmbx")


class Layer(Struct):
    """It holds for as long as the page is open."""

    text_page: TextPage
    trusted: list[LayerRun]
    garbled: list[LayerRun]
    hidden: list[LayerRun]

    def reject(self, runs: Iterable[LayerRun]) -> None:
        rejected = {id(run): run for run in runs}
        self.trusted = [run for run in self.trusted if id(run) not in rejected]
        self.garbled += rejected.values()

    def drawings_of(self, runs: list[LayerRun]) -> set[int]:
        positions = (position for run in runs for word in run.words for position in word.positions)
        return set(map(self.text_page.drawing_at, positions))


def read(page: pdfium.PdfPage, drawings: Drawings, has_layers: Callable[[], bool]) -> Layer:
    """PDFium leaves out a text that repeats another in its place, even if only the second shows.

    So the page is read again without the texts of which nothing shows.
    """
    doubtful, hidden = doubtful_texts(drawings, has_layers), list[LayerRun]()
    for _ in range(_MOST_READINGS):
        layer = _read_once(page, drawings, doubtful)
        hidden += layer.hidden
        if not layer.hidden:
            break
        unseen = layer.drawings_of(layer.hidden) - layer.drawings_of(layer.trusted + layer.garbled)
        drawings.discard_texts(unseen)
        doubtful = [text for text in doubtful if address_of(text.handle) not in unseen]
        if not unseen:
            break
    return structs.replace(layer, hidden=hidden)


def _read_once(page: pdfium.PdfPage, drawings: Drawings, doubtful: list[Drawing]) -> Layer:
    text_page = TextPage(page, drawings)
    runs = runs_of(words_of(text_page), text_page)
    glyphs.mark_irregular(runs, text_page)
    _mark_touching(runs, doubtful, drawings)
    layer = Layer(text_page, [], [], [])

    def rebuilt(some: list[glyphs.Glyph]) -> list[LayerRun]:
        return runs_of(glyphs.words_from(some, text_page), text_page)

    if irregular := [run for run in runs if run.is_irregular]:
        closer = glyphs.glyphs_of(irregular, text_page)
        unseen = unseen_glyphs(page, text_page, drawings, doubtful, closer) if doubtful else set()
        layer.hidden = rebuilt([glyph for glyph in closer if glyph.position in unseen])
        mended = rebuilt([glyph for glyph in closer if glyph.position not in unseen])
        runs = [run for run in runs if not run.is_irregular] + list(map(_with_cents, mended))
        runs.sort(key=lambda run: run.words[0].positions[0])

    smallest = min(_SMALLEST_PRINT_POINTS, max(drawings.frame.size) / 500)
    for run in with_letters_joined(runs, text_page):
        run.font = text_page.font_at(run.words[0].positions[0])
        if _BOLD.search(run.font):
            run.is_bold = bool(_BOLD.search(text_page.font_at(run.words[-1].positions[0])))
        if 0 < run.height < smallest and abs(run.end - run.start) < smallest * len(run.text):
            layer.hidden.append(run)
        else:
            (layer.garbled if run.is_garbled else layer.trusted).append(run)
    return layer


def _with_cents(run: LayerRun) -> LayerRun:
    """Cents that stood apart join their units, and leave an empty word."""
    texts = zip(run.words, with_cents(run.text).split(" "), strict=True)
    words = [structs.replace(word, text=text) for word, text in texts]
    return replace(run, spans=[word for word in words if word.text or word.is_garbled])


def _mark_touching(runs: list[LayerRun], doubtful: list[Drawing], drawings: Drawings) -> None:
    if not doubtful:
        return
    boxes = np.array([drawings.sides(text) for text in doubtful])
    for run in runs:
        sides = sides_around(span.sides for span in run.spans)
        touches = (boxes[:, :2] <= sides[2:]) & (boxes[:, 2:] >= sides[:2])
        run.is_irregular |= bool(touches.all(1).any())
