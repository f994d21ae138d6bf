"""What OCR does to a creased paper, at no cost: wrong letters, and amounts a row out of place."""

import random
from dataclasses import replace

from msgspec import structs

from liasse.models.page import Line, Page, Word

_MISREAD = dict(zip("aeoilstnbTOSB", "ocaltz1mh705E", strict=True))


def worn(pages: list[Page], kept: str, dice: random.Random) -> list[Page]:
    """Words with digits, and those of `kept`, stay as they are: the truth must still be there."""
    share, is_bent = dice.uniform(0.05, 0.4), dice.random() < 0.3

    def misread(word: Word) -> Word:
        is_open = word.text.isalpha() and word.text.lower() not in kept.lower()
        index = dice.randrange(len(word.text))
        if not is_open or dice.random() > share:
            return word
        text = word.text[:index] + _MISREAD.get(word.text[index], "") + word.text[index + 1 :]
        return structs.replace(word, text=text or word.text, confidence=dice.uniform(0.6, 0.95))

    changed = []
    for page in pages:
        lines = [replace(line, words=list(map(misread, line.words))) for line in page.lines]
        changed.append(replace(page, lines=_slipped(lines) if is_bent else lines))
    return changed


def _slipped(lines: list[Line]) -> list[Line]:
    """In the lower half, what stands on the right is read with the row below."""
    half = len(lines) // 2
    lefts, rights = [], []
    for line in lines[half:]:
        starts = [i for i, word in enumerate(line.words) if i and word.starts_cell]
        has_amount = starts and line.words[starts[-1]].text.strip("-$€£")[:1].isdigit()
        edge = starts[-1] if has_amount else len(line.words)
        lefts.append(line.words[:edge])
        rights.append(line.words[edge:])
    rows = [left + right for left, right in zip([*lefts, []], [[], *rights], strict=True)]
    return [*lines[:half], *(Line(words) for words in rows if words)]
