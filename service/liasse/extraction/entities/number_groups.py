"""Long numbers that are printed in groups, and their labels."""

import re

from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

_GROUP = LazyPattern(r"(?:[ .\-\t]{1,3}|\n)?([A-Za-z0-9]{1,34})(?!\w)")
LABEL_REACH = 45


def is_labelled(transcript: Transcript, start: int, *meanings: str) -> bool:
    cell = transcript.cell_at(start)
    before = next(transcript.beside(cell, -1), cell) if cell.start == start else cell
    if transcript.meanings_in(max(before.start, start - LABEL_REACH), start) & {*meanings}:
        return True
    above = next(transcript.column(cell, -1), None) if cell.start == start else None
    return bool(above and meanings[0] in transcript.meanings_in(above.start, above.end))


def prefixes_of(text: str, start: int, longest: int) -> list[tuple[str, int]]:
    """A spaced number read one group further each time, without its spaces, and where it ends."""
    found: list[tuple[str, int]] = []
    number, end = "", start
    while len(number) < longest and (match := _GROUP.match(text, end)):
        group = match[1].replace("l", "I")
        is_word = not any(map(str.isdigit, group)) and (len(group) > 4 or not group.isupper())
        if number and is_word:
            break
        number, end = number + group.upper(), match.end()
        found.append((number, end))
    return found


def printed_groups(text: str, start: int, prefixes: list[tuple[str, int]]) -> tuple[str, int]:
    """Of a number of the wrong length: the groups that plainly belong together."""
    together = [each for each in prefixes if not re.search(r"[\n\t]| - ", text[start : each[1]])]
    return next((each for each in reversed(together) if each[0][-1].isdigit()), ("", start))
