"""Which dates are births, and whose."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from liasse import clock
from liasse.extraction.entities.entity import Entity
from liasse.extraction.people.mentions import MAN, WOMAN
from liasse.extraction.people.passages import Passage
from liasse.extraction.people.person import Person, Sex
from liasse.extraction.sentences import wording

_EVENT = wording(
    r"""\b(?:(?P<birth>nee?s|nee|ne(?=[\s,:]*(?:a|au|aux|en|le)\b|[\s:]*\d)|ne\(e\)
    |(?<!nom\sde\s)naissances?|born)|(?<!-)(?:mariage|mariee?s|mariee
    |marie(?= (?:a|le|sous|avec|sans|en)\b))|pacs\w*|pacte|enregistr\w+|deced\w+|deces|divorc\w+
    |jugement|delivre\w*|contrat|procuration|immatricul\w+|union|depuis|fait
    |date d[eu'](?! ?naissance)|emise?|valable|acte)(?!\w)"""
)
_SUBJECT = wording(
    rf"""\b(?:(?P<man>{MAN}|le mari|l'epoux|lui|il)
    |(?P<woman>{WOMAN}|l'epouse|la femme|elle))(?!\w)"""
)
_A_SENTENCE = wording(r"[.;] |\b(?:le|du|en) ?\Z")
_LONGEST_CLAUSE, _LONGEST_GAP = 220, 50
_OF_AGE = 18


class _Birth(NamedTuple):
    date: Entity
    sex: Sex | None
    is_stated: bool
    """"Madame est née" states whose it is, where "née" alone only hints."""


def assign_births(passage: Passage, people: list[Person], dates: list[Entity]) -> None:
    """`people` are those of one role, in order."""
    in_full = [each for each in people if each.given_names]
    people = in_full or [each for each in people if not each.legal_form]
    births = list(_births(passage, people, dates))

    def named_before(birth: _Birth) -> int:
        return sum(each.start < birth.date.start for each in people)

    for count, group in groupby(births, named_before):
        _share(list(group), people[:count])


def _births(passage: Passage, people: list[Person], dates: list[Entity]) -> Iterator[_Birth]:
    folded, reached = passage.folded, 0
    for date in dates:
        # Blanks stand for the next column, and take no room in the sentence.
        start = max(0, date.start - 4 * _LONGEST_CLAUSE)
        events = list(_EVENT.finditer(folded, start, date.start + 1))
        event = events[-1] if events else None
        clause = " ".join(folded[event.start() : date.start].split()) if event else ""
        if event and event["birth"] and len(clause) < _LONGEST_CLAUSE:
            names = [each.end for each in people if each.end <= date.start]
            subjects = list(_SUBJECT.finditer(folded, max(reached, start, *names), date.start))
            hint: Sex | None = "woman" if event[0] == "nee" else "man" if event[0] == "ne" else None
            if subjects:
                yield _Birth(date, "man" if subjects[-1]["man"] else "woman", is_stated=True)
            else:
                yield _Birth(date, hint if event.start() >= reached else None, is_stated=False)
        elif _follows_a_name(folded, people, date, event):
            yield _Birth(date, None, is_stated=False)
        reached = date.end


def _follows_a_name(
    folded: str, people: list[Person], date: Entity, event: re.Match[str] | None
) -> bool:
    """In a list or a table, a day long past that comes just after a name needs no label."""
    name_end = max((each.end for each in people if each.end <= date.start), default=None)
    if name_end is None or (event and event.start() >= name_end):
        return False
    between = " ".join(folded[name_end : date.start].split())
    is_an_adults = int(date.value[:4]) <= clock.today().year - _OF_AGE
    return (
        is_an_adults
        and not folded.startswith("l'an", date.start)
        and len(between) < _LONGEST_GAP
        and not _A_SENTENCE.search(between)
    )


def _share(births: list[_Birth], people: list[Person]) -> None:
    """Among those named before them: the last birth is the last person's, unless it says."""
    for birth in reversed(births):
        waiting = [each for each in people if not each.birth]
        if not birth.is_stated and people and people[-1].birth and len(births) == 1:
            continue
        fitting = [
            each for each in waiting if not (birth.sex and each.sex) or each.sex == birth.sex
        ]
        uncited = [each for each in fitting if each.standing != "spouse"]
        if candidates := uncited or fitting or ([] if birth.is_stated else waiting):
            candidates[-1].birth = birth.date
