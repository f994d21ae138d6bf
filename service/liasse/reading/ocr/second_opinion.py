"""Tesseract's opinion on the doubtful words of clean prose, where its dictionary helps."""

from liasse.reading.ocr import tesseract
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, Token, ink_and_paper

# In thicknesses of a strip, each about one letter wide.
_PROSE_LINE_LENGTH = 25
_LEAST_PROSE_LINES = 8
_LEAST_CONTRAST = 180
_NETWORK_IS_SURE = 0.98
_TESSERACT_IS_SURE = 0.8


def is_clean_prose(page: Pixels, strips: list[Strip]) -> bool:
    """Sentences in black on white. On faded print, Tesseract is wrong without being in doubt."""
    long = [strip for strip in strips if strip.length >= _PROSE_LINE_LENGTH * strip.thickness]
    if len(long) < max(_LEAST_PROSE_LINES, len(strips) / 2):
        return False
    ink, paper = ink_and_paper(page, long, percentiles=(3, 60))
    return paper - ink >= _LEAST_CONTRAST


def corrected(
    page: Pixels, strips: list[Strip], readings: list[list[Token]], lang: str, *, program: bool
) -> list[list[Token]]:
    doubts = {
        (line, token): (strip, window)
        for line, (strip, tokens) in enumerate(zip(strips, readings, strict=True))
        for token, window in zip(tokens, strip.windows_around(tokens), strict=True)
        if token.confidence < _NETWORK_IS_SURE and _is_word(token.text)
    }
    answers = tesseract.read_parts(page, list(doubts.values()), lang, program=program)
    opinions = dict(zip(doubts, answers, strict=True))
    return [
        [kept for token in tokens for kept in _settled(token, opinions.get((line, token), []))]
        for line, tokens in enumerate(readings)
    ]


def _is_word(text: str) -> bool:
    """No dictionary helps with figures."""
    return sum(map(str.isalpha, text)) >= 2 and not any(map(str.isdigit, text))


def _settled(token: Token, opinion: list[Token]) -> list[Token]:
    text = " ".join(each.text for each in opinion)
    if not _is_word(text) or min(each.confidence for each in opinion) < _TESSERACT_IS_SURE:
        return [token]
    if text == token.text:
        return [token._replace(confidence=max(token.confidence, opinion[0].confidence))]
    return opinion
