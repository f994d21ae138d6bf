"""Reading an image: which engine suits the page, and each of its words."""

import numpy as np

from liasse.errors import LiasseError
from liasse.language_detection import detect_language
from liasse.ocr_languages import (
    DEFAULT_LANGUAGES,
    TESSERACT_CODES,
    TWO_LETTER_CODES,
    find_tesseract,
)
from liasse.reading.ocr import neural, second_pass, tesseract
from liasse.reading.ocr.detection import find_strips
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.orientation import (
    in_reading_direction,
    reads_better,
    turned_if_it_reads_better,
)
from liasse.reading.ocr.pictograms import without_pictogram
from liasse.reading.ocr.raised_digits import with_raised_digits
from liasse.reading.ocr.strips import TEXT_HEIGHT, Strip, Token
from liasse.reading.ocr.watermarks import find_watermarks, without_watermarks
from liasse.reading.options import OcrOptions
from liasse.reading.runs import Run

_SAMPLE_LINES = 3
# In thicknesses of a strip, each about one letter wide.
_SAMPLE_LENGTH = 40
_LEAST_CONTRAST = 180
_CLEAR = 0.88
_PROSE_LINE_LENGTH = 25
_LEAST_PROSE_LINES = 8
_MOST_DOUBTS = 0.12
_LEAST_GAIN = 3


def recognise(page: Pixels, options: OcrOptions) -> tuple[list[Run], float]:
    strips = find_strips(page)
    runs, unread = _recognise_strips(page, strips, options)
    if marks := find_watermarks(page, strips):
        clean = without_watermarks(page, strips, marks)
        broad = 0.8 * min(mark.thickness for mark in marks)
        lines = [strip for strip in find_strips(clean) if strip.thickness < broad]
        beneath, still_unread = _recognise_strips(clean, lines, options)
        words = {span.text for run in beneath for span in run.spans}
        large = [run for run in runs if run.height >= broad * TEXT_HEIGHT]
        beneath += (run for run in large if words.isdisjoint(run.text.split()))
        if _sure_characters(beneath) >= _sure_characters(runs) + _LEAST_GAIN:
            return beneath, still_unread
    return runs, unread


def _sure_characters(runs: list[Run]) -> int:
    return sum(len(span.text) for run in runs for span in run.spans if span.confidence >= _CLEAR)


def _recognise_strips(
    page: Pixels, strips: list[Strip], options: OcrOptions
) -> tuple[list[Run], float]:
    lang = _imposed_tesseract_language(options)
    if lang and not _network_knows(lang):
        strips, readings = _read_other_script(page, strips, lang, options)
    else:
        strips = in_reading_direction(page, strips)
        readings = _read(page, strips, options)
        for index, pair in enumerate(zip(strips, readings, strict=True)):
            strips[index], readings[index] = turned_if_it_reads_better(page, *pair)
    readings = [
        with_raised_digits(page, strip, without_pictogram(page, strip, tokens))
        for strip, tokens in zip(strips, readings, strict=True)
    ]
    kept = [pair for pair in zip(strips, readings, strict=True) if second_pass.is_text(pair[1])]
    seen = sum(strip.length for strip in strips)
    return (
        [run for strip, tokens in kept for run in strip.runs(tokens)],
        1 - sum(strip.length for strip, _ in kept) / seen if seen else 0,
    )


def _network_knows(lang: str) -> bool:
    return set(lang.split("+")) <= TWO_LETTER_CODES.keys()


def _is_installed(lang: str) -> bool:
    installed = find_tesseract()
    return bool(installed and installed.languages.issuperset(lang.split("+")))


def _imposed_tesseract_language(options: OcrOptions) -> str | None:
    lang = options.lang
    return lang if lang and options.engine != "neural" and _is_installed(lang) else None


def _sample_of(strips: list[Strip]) -> list[Strip]:
    """A few long lines, from different parts of the page."""
    longest = sorted(strips[: 4 * _SAMPLE_LINES], key=lambda strip: strip.path[0, 1])
    return longest[:: max(1, len(longest) // _SAMPLE_LINES)][:_SAMPLE_LINES]


def _sample_tokens(page: Pixels, strips: list[Strip]) -> list[Token]:
    """The start of a few lines: no more than it takes to be sure of the language."""
    tokens: list[Token] = []
    for strip in _sample_of(strips):
        tokens += neural.read(page, strip, (-strip.thickness, _SAMPLE_LENGTH * strip.thickness))
        if second_pass.confidence(tokens) >= _CLEAR and detect_language(_text(tokens), lead=2):
            break
    return tokens


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _read(page: Pixels, strips: list[Strip], options: OcrOptions) -> list[list[Token]]:
    wanted = options.engine == "tesseract" or (
        options.engine == "auto" and _suits_tesseract(page, strips)
    )
    sampled = _sample_tokens(page, strips) if wanted and find_tesseract() else []
    lang = options.lang or TESSERACT_CODES.get(detect_language(_text(sampled)) or "")
    if options.engine == "tesseract":
        lang = lang if lang and _is_installed(lang) else "+".join(DEFAULT_LANGUAGES)
        if not _is_installed(lang):
            raise LiasseError("bad-request.tesseract")
        return tesseract.read(page, strips, lang, program=options.tesseract_program)
    readings: list[list[Token]] = []
    if lang and _is_installed(lang) and second_pass.confidence(sampled) >= _CLEAR:
        readings = _by_tesseract_while_sure(page, strips, lang, options)
    readings += [neural.read_line(page, strip) for strip in strips[len(readings) :]]
    return [
        second_pass.reread_doubtful_words(page, *pair)
        for pair in zip(strips, readings, strict=True)
    ]


def _suits_tesseract(page: Pixels, strips: list[Strip]) -> bool:
    """Sentences, where its dictionary helps, in black on white.

    On figures and on faded print, it is wrong without being in doubt.
    """
    long = [strip for strip in strips if strip.length >= _PROSE_LINE_LENGTH * strip.thickness]
    if len(long) < max(_LEAST_PROSE_LINES, len(strips) / 2):
        return False
    lines = [strip.cut(page, 32, height=2, fit=float).pixels for strip in _sample_of(strips)]
    ink, paper = np.percentile(np.hstack(lines), (3, 60))
    return bool(paper - ink >= _LEAST_CONTRAST)


def _by_tesseract_while_sure(
    page: Pixels, strips: list[Strip], lang: str, options: OcrOptions
) -> list[list[Token]]:
    """The first strips: all of them, unless Tesseract doubts so often that it saves no time."""
    readings: list[list[Token]] = []
    while len(readings) < len(strips):
        batch = strips[len(readings) :][:_SAMPLE_LINES]
        readings += tesseract.read(page, batch, lang, program=options.tesseract_program)
        doubts = [second_pass.is_doubtful(token) for tokens in readings for token in tokens]
        if sum(doubts) > 2 + _MOST_DOUBTS * len(doubts):
            break
    return readings


def _read_other_script(
    page: Pixels, strips: list[Strip], lang: str, options: OcrOptions
) -> tuple[list[Strip], list[list[Token]]]:
    def read(some: list[Strip]) -> list[list[Token]]:
        return tesseract.read(page, some, lang, program=options.tesseract_program)

    turned = [strip.reversed() for strip in strips]
    if reads_better(read(_sample_of(turned)), read(_sample_of(strips))):
        strips = turned
    return strips, read(strips)
