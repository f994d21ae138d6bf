"""Reading an image: its lines, their words, and what lies under a watermark."""

from liasse.errors import LiasseError
from liasse.language_detection import detect_language
from liasse.ocr_languages import (
    DEFAULT_LANGUAGES,
    TESSERACT_CODES,
    TWO_LETTER_CODES,
    find_tesseract,
)
from liasse.reading.ocr import neural, second_opinion, second_pass, tesseract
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
_CLEAR = 0.88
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
        strips, readings = _read(page, in_reading_direction(page, strips), options)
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


def _language(readings: list[list[Token]], options: OcrOptions) -> str | None:
    """As Tesseract names it, if Tesseract has it."""
    text = " ".join(token.text for tokens in readings for token in tokens)
    lang = options.lang or TESSERACT_CODES.get(detect_language(text) or "")
    return lang if lang and _is_installed(lang) else None


def _read(
    page: Pixels, strips: list[Strip], options: OcrOptions
) -> tuple[list[Strip], list[list[Token]]]:
    if options.engine == "tesseract":
        return _each_way_up(page, strips, _read_by_tesseract(page, strips, options))
    is_prose = second_opinion.is_clean_prose(page, strips)
    view = neural.PROSE if is_prose else neural.QUICK
    first = [neural.read_line(page, strip, view) for strip in strips]
    strips, readings = _each_way_up(page, strips, first)
    if is_prose and options.engine == "auto" and (lang := _language(readings, options)):
        program = options.tesseract_program
        readings = second_opinion.corrected(page, strips, readings, lang, program=program)
    lines = zip(strips, readings, strict=True)
    return strips, [second_pass.reread_doubtful_words(page, *line) for line in lines]


def _each_way_up(
    page: Pixels, strips: list[Strip], readings: list[list[Token]]
) -> tuple[list[Strip], list[list[Token]]]:
    lines = [turned_if_it_reads_better(page, *line) for line in zip(strips, readings, strict=True)]
    return [strip for strip, _ in lines], [tokens for _, tokens in lines]


def _read_by_tesseract(page: Pixels, strips: list[Strip], options: OcrOptions) -> list[list[Token]]:
    sample = [neural.read(page, strip) for strip in _sample_of(strips)]
    lang = _language(sample, options) or "+".join(DEFAULT_LANGUAGES)
    if not _is_installed(lang):
        raise LiasseError("bad-request.tesseract")
    return tesseract.read(page, strips, lang, program=options.tesseract_program)


def _read_other_script(
    page: Pixels, strips: list[Strip], lang: str, options: OcrOptions
) -> tuple[list[Strip], list[list[Token]]]:
    def read(some: list[Strip]) -> list[list[Token]]:
        return tesseract.read(page, some, lang, program=options.tesseract_program)

    turned = [strip.reversed() for strip in strips]
    if reads_better(read(_sample_of(turned)), read(_sample_of(strips))):
        strips = turned
    return strips, read(strips)
