"""Fonts that give other characters than they draw. Reading one line of a font by OCR tells."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec import Struct, field
from rapidfuzz import fuzz

from liasse.language_detection import detect_language, has_common_words
from liasse.reading.formats.pdf.text_layer import Layer
from liasse.reading.formats.pdf.words import LayerRun

Ocr = Callable[[LayerRun], str]

# What a ligature such as "ti" turns into, and the letters that usually follow it.
_LIGATURE = r"A-Z\d!-&*+;<=>?\[\\\]^{|}~"
_AFTER_A_LIGATURE = (
    r"(?:ons?|ves?|fs?|ques?|cles?|tés?|ers?|ères?|ngs?|es|e?als?|els?|ty|ment)\b|onn|cip|lis"
)
# Between small letters: a capital with an accent, or a sign.
_ODD_INSIDE = "¡-¬®-³¶¸-¾À-ÞĀ-ɏ‚„†‡‰‹›ˆ˜"
# The character comes first and looks back, so that the engine skips ahead to it.
_ODD_CHARACTER = re.compile(
    rf"[{_LIGATURE}{_ODD_INSIDE}]"
    rf"(?:(?<=[a-zé]{{2}}[{_LIGATURE}])(?={_AFTER_A_LIGATURE})|(?<=[a-z][{_ODD_INSIDE}])(?=[a-z]))"
)
_ACCENT_IN_A_WORD = re.compile(r"[^\0-\x7f\s´’‘–—…àâçèêëîïôùûœ](?<=[a-z].)(?=[a-z])")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_LATIN_OR_CHINESE = r"[\0-\u024f\u2000-\u20ff\u3000-\u9fff]+"  # Slow to compile, and seldom needed.
_SIGNS = '!"#$&*;<=>?[\\]^`{|}~'


class FontChecker(Struct):
    """It remembers its findings for the whole document."""

    _scrambled: dict[bytes, bool] = field(default_factory=dict)
    _wrong_characters: dict[tuple[bytes, str], bool] = field(default_factory=dict)

    def mismapped_runs(self, layer: Layer, ocr: Ocr) -> Iterator[LayerRun]:
        text = " ".join(run.text for run in layer.trusted)
        is_known_language, odd = has_common_words(text), _odd_characters(text)
        for font, runs in _by_font(layer).items():
            is_suspect = not is_known_language or _looks_scrambled(runs)
            if is_suspect and self._is_scrambled(font, runs, ocr):
                yield from runs
            elif odd:
                yield from self._with_wrong_characters(font, runs, odd, ocr)

    def _is_scrambled(self, font: bytes, runs: list[LayerRun], ocr: Ocr) -> bool:
        if font not in self._scrambled:
            longest = max(runs, key=lambda run: len(run.text))
            claimed = longest.text.casefold()
            if len(set(claimed)) < 5 or not re.fullmatch(_LATIN_OR_CHINESE, claimed):
                return False
            seen = ocr(longest).casefold()
            is_read = len(seen) > len(claimed) / 2
            self._scrambled[font] = is_read and fuzz.partial_ratio(claimed, seen) < 50
        return self._scrambled[font]

    def _with_wrong_characters(
        self, font: bytes, runs: list[LayerRun], odd: re.Pattern[str], ocr: Ocr
    ) -> Iterator[LayerRun]:
        for run in runs:
            for found in odd.finditer(run.text):
                is_small_letter = found[0].islower() and odd is _ODD_CHARACTER
                if not is_small_letter and (font, found[0]) not in self._wrong_characters:
                    seen, with_neighbours = ocr(run), run.text[found.start() - 1 : found.end() + 1]
                    is_read = fuzz.partial_ratio(run.text, seen) > 60
                    self._wrong_characters[font, found[0]] = is_read and with_neighbours not in seen
        wrong = [
            each for (name, each), is_so in self._wrong_characters.items() if is_so and name == font
        ]
        # One wrong accent discredits the font's others. A wrong "O" is real at a word's start.
        patterns = [
            rf"(?<=[^\W\d_]){re.escape(each)}|{re.escape(each)}(?=[eèéo])"
            if each.isascii()
            else _NOT_ASCII.pattern
            for each in wrong
        ]
        if patterns:
            yield from (run for run in runs if re.search("|".join(patterns), run.text))


def _odd_characters(text: str) -> re.Pattern[str] | None:
    """What finds this page's unlikely characters, if it has any."""
    if "é" not in text and _ACCENT_IN_A_WORD.search(text) and detect_language(text) == "fr":
        return _ACCENT_IN_A_WORD
    return _ODD_CHARACTER if _ODD_CHARACTER.search(text) else None


def _by_font(layer: Layer) -> dict[bytes, list[LayerRun]]:
    fonts: dict[bytes, list[LayerRun]] = defaultdict(list)
    for run in layer.trusted:
        fonts[run.font].append(run)
    return fonts


def _looks_scrambled(runs: list[LayerRun]) -> bool:
    text = "".join(run.text for run in runs[:20]).lower()
    letters = sum(map(str.isalpha, text))
    vowels, signs = (sum(map(text.count, each)) for each in ("aeiouyé", _SIGNS))
    return (letters >= 20 and vowels < 0.2 * letters) or signs > 3 + 0.15 * len(text)
