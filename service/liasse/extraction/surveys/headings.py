"""Where a paper names a survey: in a heading, a list or a row of its summary."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, cast

from liasse.extraction import vocabulary
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import TICKED, UNTICKED, wording
from liasse.extraction.transcript import Cell, Transcript
from liasse.models.sale import ReportKind

_KINDS = vocabulary.table("surveys")
_KIND = LazyPattern(vocabulary.whole_words("surveys"))
_OPENING = wording(
    rf"""(?:(?P<ticked>{TICKED}|x(?=\s))|(?P<unticked>{UNTICKED})|[^\w\s]{{1,2}}
    |(?:(?:annexe|piece|partie|rapport|volet) (?:n° ?)?)?(?:\d\d?|[a-h]|[ivx]{{1,4}}) ?[.):/°-]
    |\d\d?(?=\s))? ?(?P<article>(?:le|la|un|une) |l')?"""
)
_HEAD_WORD = LazyPattern(vocabulary.whole_words("survey-words"))
_NAME_END = LazyPattern(r"[:.;]| (?:du|le) \d| n'| ne | a ete | est ")
_BOX_ALONE = wording(f"(?P<ticked>{TICKED}|x)|(?P<unticked>{UNTICKED})")
_PART = LazyPattern(rf"(?:(?P<sentence>\. )(?=l[ea] |l')| - (?={_HEAD_WORD.pattern}))")
_RUNS_ON = LazyPattern(r"(?<!- )[a-zà-ÿ][a-zà-ÿ']")  # From the line above.
_SHORT_FIRST_CELL = LazyPattern(r"(?<=\n)[^\t\n:]{1,40}\t")
_LONGEST_NAME = 130


class Heading(NamedTuple):
    kind: ReportKind
    cell: Cell
    name_end: int
    is_full_name: bool
    """As "Diagnostic gaz" is, where "Gaz" might be a line of an energy bill."""
    is_ticked: bool | None


def kinds_in(transcript: Transcript, start: int, end: int) -> dict[ReportKind, re.Match[str]]:
    found = list(_KIND.finditer(transcript.folded, start, end))
    return {cast(ReportKind, _KINDS[each[0]]): each for each in found}


def find_headings(transcript: Transcript) -> Iterator[Heading]:
    second_lines = set()
    for cell in _starts(transcript):
        opening = _OPENING.match(transcript.folded, cell.start, cell.end)
        if not opening or cell in second_lines or not _may_name_one(transcript, cell, opening):
            continue
        start, limit = opening.end(), min(cell.end, opening.end() + _LONGEST_NAME)
        stop = _NAME_END.search(transcript.folded, start, limit)
        kinds = kinds_in(transcript, start, stop.start() if stop else limit)
        name_end = max((each.end() for each in kinds.values()), default=cell.end)
        if not kinds and not stop and (below := _second_line(transcript, cell)):
            kinds = kinds_in(transcript, below.start, below.end)
            second_lines.add(below)
        name = transcript.folded[start:name_end]
        is_full_name = bool(_HEAD_WORD.match(name) or name.startswith("dpe"))
        is_full_name &= not opening["article"]
        for kind in _named(list(kinds), name):
            yield Heading(kind, cell, name_end, is_full_name, _tick(transcript, cell, opening))


def _starts(transcript: Transcript) -> Iterator[Cell]:
    """Each cell, and its parts: a title may follow its author's name, and a sentence another."""
    for cell in transcript.cells:
        yield cell
        for gap in _PART.finditer(transcript.folded, cell.start, cell.end):
            if gap["sentence"] or not kinds_in(transcript, cell.start, gap.start()):
                yield cell._replace(start=gap.end())


def _may_name_one(transcript: Transcript, cell: Cell, opening: re.Match[str]) -> bool:
    if _RUNS_ON.match(transcript.text, cell.start):
        return False
    if any(each.match(transcript.folded, opening.end(), cell.end) for each in (_HEAD_WORD, _KIND)):
        return True
    return bool(_SHORT_FIRST_CELL.match(transcript.text, cell.start))


def _second_line(transcript: Transcript, cell: Cell) -> Cell | None:
    below = next(transcript.column(cell, 1, reach=1), None)
    goes_on = below and (
        transcript.text[below.start].islower() or transcript.text_of(cell).isupper()
    )
    return below if goes_on else None


def _named(kinds: list[ReportKind], name: str) -> list[ReportKind]:
    """A letterhead lists several. A survey's finding, after a dash, may name another."""
    if len(kinds) == 2 and not re.search(r"[,|•·/]", name):
        return kinds if " et " in name else kinds[:1]
    return kinds if len(kinds) == 1 else []


def _tick(transcript: Transcript, cell: Cell, opening: re.Match[str]) -> bool | None:
    left = islice(transcript.beside(cell, -1), 1)
    boxes = [opening, *(_BOX_ALONE.fullmatch(transcript.folded, *each[:2]) for each in left)]
    marks = (box for box in boxes if box and (box["ticked"] or box["unticked"]))
    return next((bool(box["ticked"]) for box in marks), None)
