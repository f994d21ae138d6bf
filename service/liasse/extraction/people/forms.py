"""People whom a form or a table names in boxes: one for the surname, one for the given names."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from liasse.extraction.patterns import LazyPattern
from liasse.extraction.people.names import (
    NameWord,
    joined,
    listed_given_names,
    name_words,
    person_named,
)
from liasse.extraction.people.passages import Passage
from liasse.extraction.people.person import Person
from liasse.extraction.sentences import wording
from liasse.extraction.transcript import Cell

_GIVEN = r"prenom(?:s|\(s\))?"
_AND = r"\x20*(?:et|[,/&-])?\x20*"
_LABEL = wording(
    rf"""(?<![\w'])(?:(?P<whole>noms?(?:\x20de\x20naissance)?{_AND}{_GIVEN})
    |(?P<reversed>{_GIVEN}{_AND}noms?)|(?P<married>nom (?:d'usage|d'epou(?:x|se)|marital))
    |(?P<birth>nom (?:de naissance|de jeune fille|patronymique|de famille|de(?=\t))
    |nom \(de naissance\))|(?P<surname>nom)|(?P<given>{_GIVEN}))(?:\x20*:[\x20.]*
    |(?=\x20*[\t\n]))"""
)
_CELL = LazyPattern(r"\S(?:[^\t\n]*\S)?")
_TITLE = wording(r"\x20*(?:monsieur|madame|mademoiselle|mme|mlle|mr?)\b\.?")
_COLUMN_HEADING = wording(
    r"nom\b|prenom|ne\(?e?\)? |date|naissance|qualite|lieu\b(?!-)|adresse|droit\b|nee? le"
)
_MOST_ROWS, _LONGEST_WRAPPED_LINE = 14, 25

_Boxes = dict[str, list[list[NameWord]]]


def people_in_forms(passage: Passage) -> Iterator[Person]:
    """The first surname goes with the first given names, and so on, whatever the layout."""
    boxes: _Boxes = {name: [] for name in _LABEL.compiled.groupindex}
    for label in _LABEL.finditer(passage.folded):
        for start in _value_starts(passage, label):
            title = _TITLE.match(passage.folded, start)
            if label["given"]:
                words = listed_given_names(passage.text, start)
            else:
                words = name_words(passage.text, title.end() if title else start, wraps=False)
            if words:
                boxes[label.lastgroup or ""].append(words)
    yield from (person_named(words, surname_first=True) for words in boxes["whole"])
    yield from (person_named(words) for words in boxes["reversed"])
    people = _paired(boxes)
    for words in boxes["married"]:
        if (person := _nearest(passage, people, words[0].start)) and person.surname != joined(
            words
        ):
            person.married_name = joined(words)
    yield from people


def _paired(boxes: _Boxes) -> list[Person]:
    surnames = sorted([*boxes["surname"], *boxes["birth"]], key=lambda words: words[0].start)
    if len(surnames) > len(boxes["given"]) and boxes["birth"]:
        # Beside a birth name, a plain "Nom" is the one in use.
        for words in boxes["birth"]:
            if (index := surnames.index(words)) and surnames[index - 1] in boxes["surname"]:
                boxes["married"].append(surnames.pop(index - 1))
    if not boxes["given"]:
        whole = (words for words in surnames if any(each.is_a_given_name for each in words))
        return [person_named(words) for words in whole if len(words) > 1]
    people = []
    for surname, given in zip(surnames, boxes["given"], strict=False):
        span = surname[0].start, surname[-1].end
        people.append(
            Person(
                *span,
                joined(surname),
                span,
                joined(given),
                given_span=(given[0].start, given[-1].end),
            )
        )
    return people


def _nearest(passage: Passage, people: list[Person], offset: int) -> Person | None:
    def distance(person: Person) -> tuple[int, int]:
        between = passage.text[min(offset, person.start) : max(offset, person.start)]
        return between.count("\n"), -person.start

    return min(people, key=distance, default=None)


def _value_starts(passage: Passage, label: re.Match[str]) -> Iterator[int]:
    folded = passage.folded
    line_end = _line_end(folded, label.end())
    rest = list(_CELL.finditer(folded, label.end(), line_end))
    if rest and "\t" not in folded[label.end() : rest[0].start()]:
        yield rest[0].start()
    elif rest and not _COLUMN_HEADING.match(rest[0][0]):
        for cell in rest:
            if _COLUMN_HEADING.match(cell[0]) or ":" in cell[0]:
                break
            yield cell.start()
    else:
        yield from (
            each.start for each in _cells_under(passage, label) if passage.holds(each.start)
        )


def _line_end(text: str, start: int) -> int:
    return end if (end := text.find("\n", start)) >= 0 else len(text)


def _cells_under(passage: Passage, label: re.Match[str]) -> Iterator[Cell]:
    """One a row of the table, without the lines onto which its cells wrap."""
    transcript = passage.transcript
    heading = transcript.cell_at(label.start())
    headings, box = transcript.row_of(heading), transcript.box(heading)
    below = transcript.cells_in(headings[-1].end, transcript.page_end(heading.start))
    rows = (list(row) for _, row in groupby(below, lambda each: each.row))
    for row in islice(rows, _MOST_ROWS if len(headings) > 1 else 1):
        texts = [transcript.folded[each.start : each.end] for each in row]
        if len(row) > 1 and any(map(_COLUMN_HEADING.match, texts)):
            return
        if len(row) == len(headings):
            yield row[headings.index(heading)]
        elif 2 * len(row) > len(headings):
            yield min(row, key=lambda each: abs(transcript.box(each).left - box.left))
        elif len(texts[0]) > _LONGEST_WRAPPED_LINE:
            return
