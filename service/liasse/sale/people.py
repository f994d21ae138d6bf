"""Gathering each person across the papers of a folder."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from liasse.filed_paper import FiledPaper
from liasse.models.checks import PaperPlace
from liasse.models.sale import Party
from liasse.sale import names
from liasse.sale.names import Name, Words
from liasse.sale.places import place_on

_GENERATION_YEARS = 15
_MOST_NAMESAKES = 20
"""Where more share a surname, the earlier ones are found by first name or date of birth."""
# How alike two names are. The least is a surname that is their partner's.
_PARTNERS, _NEAR, _SAME = 1, 2, 3


@dataclass(frozen=True, eq=False)
class Naming:
    """One paper's mention of someone."""

    filed: FiledPaper
    party: Party

    @cached_property
    def name(self) -> Name:
        return Name.of(self.party)

    @property
    def place(self) -> PaperPlace:
        return place_on(self.filed, names.full_name(self.party), self.party)

    @cached_property
    def partners_surnames(self) -> list[Words]:
        """Of those who stand with them on the paper. A spouse may go by any of these."""
        others = (each for each in self.filed.paper.parties if each is not self.party)
        return [Name.of(each).surname for each in others if each.role == self.party.role]


@dataclass(eq=False)
class Individual:
    """A person or a firm. The first naming is the one that the others were matched with."""

    namings: list[Naming] = field(default_factory=list)

    @property
    def first(self) -> Naming:
        return self.namings[0]

    @property
    def name(self) -> str:
        return names.full_name(self.first.party)

    @property
    def id(self) -> str:
        name = self.first.name
        words = [*name.surname, *name.given, self.first.party.birth_date or ""]
        return hashlib.sha256(" ".join(words).encode()).hexdigest()[:12]

    def papers(self, paper_type: str) -> list[FiledPaper]:
        named_in = dict.fromkeys(each.filed for each in self.namings)
        return [each for each in named_in if each.paper.type == paper_type]


def gather(papers: Sequence[FiledPaper], deed: FiledPaper | None = None) -> list[Individual]:
    """The deed's parties come first. Anyone else is looked for only by surname or birth date."""
    people: list[Individual] = []
    parties: list[Individual] = []
    by_key: dict[str, deque[Individual]] = defaultdict(lambda: deque(maxlen=_MOST_NAMESAKES))
    for filed in sorted(papers, key=lambda each: (each is not deed, each.paper.type != "identity")):
        for naming in namings_in(filed):
            keys = ["".join(each) for each in naming.name.surnames]
            keys += filter(None, [naming.party.birth_date])
            keys.append(" ".join([*naming.name.surname, *naming.name.given[:1]]))
            namesakes = [each for key in keys for each in by_key[key]]
            person = _best_match(naming, dict.fromkeys([*parties, *namesakes]))
            if person is None:
                people.append(person := Individual())
                for key in set(keys):
                    by_key[key].append(person)
                if filed is deed:
                    parties.append(person)
            person.namings.append(naming)
    return people


def namings_in(filed: FiledPaper) -> list[Naming]:
    namings = (Naming(filed, party) for party in filed.paper.parties)
    return [each for each in namings if each.name.surname]


def likeness(known: Naming, other: Naming) -> int:
    """Zero for two people; otherwise, the more that agrees the higher."""
    born, other_born = known.party.birth_date, other.party.birth_date
    if born and other_born and _are_a_generation_apart(born, other_born):
        return 0
    is_born_alike = bool(born) and born == other_born
    is_born_apart = bool(born and other_born) and not is_born_alike
    surname, given = _surname_likeness(known, other), _given_likeness(known.name, other.name)
    if _is_reordered(known.name, other.name):
        # A lone name is first of all the surname of whoever bears it.
        surname, given = (_SAME, _SAME) if len(other.name.words) > 1 else (_NEAR, 0)
        if not is_born_apart:
            return surname + given
    if is_born_alike:
        # An identity paper with other given names is a twin's.
        may_be_misnamed = _lacks_given(other) or other.filed.paper.type != "identity"
        is_one = given == _SAME or (surname and given) or (surname == _SAME and may_be_misnamed)
    elif _lacks_given(known) or _lacks_given(other):
        is_one = not is_born_apart and (surname == _SAME or (surname and _are_firms(known, other)))
    else:
        is_one = given == _SAME and surname >= (_NEAR if is_born_apart else _PARTNERS)
    return surname + given + _SAME * is_born_alike if is_one else 0


def _best_match(naming: Naming, candidates: Iterable[Individual]) -> Individual | None:
    def score(person: Individual) -> int:
        is_beside = person.namings[-1].filed is naming.filed
        if is_beside and person.namings[-1].name != naming.name:
            return 0
        return likeness(person.first, naming)

    best = max(candidates, key=score, default=None)
    return best if best and score(best) else None


def _surname_likeness(known: Naming, other: Naming) -> int:
    pairs = [(one, two) for one in known.name.surnames for two in other.name.surnames]
    if any(names.is_same_surname(*pair) for pair in pairs):
        return _SAME
    if any(names.is_near_surname(*pair) for pair in pairs):
        return _NEAR
    borrowed = (names.is_near_surname(each, other.name.surname) for each in known.partners_surnames)
    return _PARTNERS if any(borrowed) else 0


def _given_likeness(one: Name, other: Name) -> int:
    if not (one.given and other.given):
        return 0
    if names.are_same_given_names(one.given, other.given):
        return _SAME
    is_near = any(names.is_near(word, rival) for word in one.given for rival in other.given)
    return _NEAR if is_near else 0


def _is_reordered(known: Name, other: Name) -> bool:
    """The other paper's given names were taken for its surname, or for a part of it."""
    has_surname = not (other.given and other.words.isdisjoint(known.surname))
    has_first_name = any(each in other.surname for each in known.given[:1])
    return has_surname and has_first_name and other.words <= known.words


def _lacks_given(naming: Naming) -> bool:
    return not naming.name.given


def _are_firms(*namings: Naming) -> bool:
    return all(each.party.legal_form for each in namings)


def _are_a_generation_apart(one: str, other: str) -> bool:
    """A parent and a child may share a name. With the same birthday, the year is mistyped."""
    return one[4:] != other[4:] and abs(int(one[:4]) - int(other[:4])) >= _GENERATION_YEARS
