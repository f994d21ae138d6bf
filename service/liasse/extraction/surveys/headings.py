"""Where a paper names a survey: in a heading, a list or a row of its summary."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, cast

from liasse.extraction import vocabulary
from liasse.extraction.surveys.sentences import TICKED, UNTICKED, wording
from liasse.extraction.transcript import Cell, Transcript
from liasse.models.sale import ReportKind

_KINDS = vocabulary.table("surveys")
_KIND = re.compile(vocabulary.whole_words("surveys"))
_OPENING = wording(
    rf"""(?:(?P<ticked>{TICKED}|x(?=\s))|(?P<unticked>{UNTICKED})|[^\w\s]{{1,2}}
    |(?:(?:annexe|piece|partie|rapport|volet) (?:n° ?)?)?(?:\d\d?|[a-h]|[ivx]{{1,4}}) ?[.):/-]
    |\d\d?(?=\s))? ?(?P<article>(?:le|la|un|une) |l')?"""
)
_HEAD_WORD = re.compile(vocabulary.whole_words("survey-words"))
_NAME_END = re.compile(r"[:.;]| (?:du|le) \d| n'| ne | a ete | est ")
_BOX_ALONE = wording(f"(?P<ticked>{TICKED}|x)|(?P<unticked>{UNTICKED})")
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
    for cell in _cells_and_subtitles(transcript):
        opening = _OPENING.match(transcript.folded, cell.start, cell.end)
        if not opening or cell in second_lines:
            continue
        start = opening.end()
        head_word = _HEAD_WORD.match(transcript.folded, start, cell.end)
        if not (head_word or _KIND.match(transcript.folded, start, cell.end)):
            continue
        if (
            transcript.text[cell.start : start + 1].islower()
            and transcript.text[cell.start].isalpha()
        ):
            continue  # A sentence runs on from the line above.
        limit = min(cell.end, start + _LONGEST_NAME)
        stop = _NAME_END.search(transcript.folded, start, limit)
        kinds = kinds_in(transcript, start, stop.start() if stop else limit)
        name_end = max((each.end() for each in kinds.values()), default=cell.end)
        if not kinds and not stop:
            for below in islice(transcript.column(cell, 1, reach=1), 1):
                if transcript.text[below.start].islower() or transcript.text_of(cell).isupper():
                    kinds = kinds_in(transcript, below.start, below.end)
                    second_lines.add(below)
        if kind := _named(kinds, transcript.folded[start:name_end]):
            is_full_name = bool(head_word) or transcript.folded.startswith("dpe", start)
            yield Heading(kind, cell, name_end, is_full_name, _tick(transcript, cell, opening))


def _cells_and_subtitles(transcript: Transcript) -> Iterator[Cell]:
    """A title may follow its author's name, after a dash."""
    for cell in transcript.cells:
        yield cell
        dash = transcript.folded.find(" - ", cell.start, cell.end)
        if dash > 0 and not kinds_in(transcript, cell.start, dash):
            rest = cell._replace(start=dash + len(" - "))
            if _HEAD_WORD.match(transcript.folded, rest.start, rest.end):
                yield rest


def _named(kinds: dict[ReportKind, re.Match[str]], name: str) -> ReportKind | None:
    """A letterhead lists several. A survey's finding, after a dash, may name another."""
    if len(kinds) == 2 and not re.search(r"[,|•·/]", name):
        return next(iter(kinds))
    return next(iter(kinds)) if len(kinds) == 1 else None


def _tick(transcript: Transcript, cell: Cell, opening: re.Match[str]) -> bool | None:
    left = islice(transcript.beside(cell, -1), 1)
    boxes = [opening, *(_BOX_ALONE.fullmatch(transcript.folded, *each[:2]) for each in left)]
    marks = (box for box in boxes if box and (box["ticked"] or box["unticked"]))
    return next((bool(box["ticked"]) for box in marks), None)
