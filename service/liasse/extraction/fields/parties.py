"""Who sells and who buys: by their labels, or else by what stands around each name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median

from liasse.extraction.entities.entity import Entity, UsedSpans, of_type
from liasse.extraction.entities.places import town_at
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labels import BILL_TITLES, is_all_terms
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.transcript import Cell, Transcript
from liasse.extraction.vocabulary import find_terms

_HEAD_ROWS = 22
_FOOT = 0.8
_MOST_ORGANIZATIONS = 30
_NOT_A_NAME = frozenset(
    {
        *BILL_TITLES,
        "number",
        "date",
        "issue-date",
        "due-date",
        "phone",
        "vat-id",
        "siret",
        "siren",
    }
    | {"heading", "iban", "third-party", "letter-cue", "not-a-sum"}
)
_OF_A_BUSINESS = frozenset({"registration", "siret", "siren", "vat-id", "phone", "iban"})
_END_OF_NAME = re.compile(r" [-–•·●|] |, | ?\([^()]*\d[^()]*\)?|\s\d{5,}|$")


def name_key(name: str) -> str:
    """Without its legal form, which comes and goes from one paper to the next."""
    folded = fold(name)
    for term in reversed(find_terms(folded)):
        if term.meanings & {"legal-form", "title"}:
            folded = folded[: term.start] + folded[term.end :]
    return alphanumeric(folded) or alphanumeric(name)


@dataclass
class _Name:
    cell: Cell
    is_firm: bool = False
    role: str | None = None


class Parties:
    def __init__(self, transcript: Transcript, entities: list[Entity]) -> None:
        self._transcript = transcript
        self._firms = of_type(entities, "organization")
        self._people = of_type(entities, "person")
        self._values = UsedSpans(len(transcript.text))
        self._values.keep(each for each in entities if each.type not in {"organization", "person"})
        self._streets = {transcript.cell_at(each.start) for each in of_type(entities, "address")}
        self._sites = [
            alphanumeric(each.value.rpartition("@")[2])
            for each in of_type(entities, "email", "url")
        ][:20]
        self._head = [cell for cell in transcript.cells[:200] if cell.row < _HEAD_ROWS]
        self._usual_height = median(map(self._height, self._head))
        self._bare_text = alphanumeric(transcript.text[:10_000] + transcript.text[10_000:][-5_000:])

    def account_holder(self) -> TextField | None:
        return next((self._field(name) for name in self._names() if name.role == "holder"), None)

    def seller_and_buyer(self, *, has_addressee: bool) -> dict[str, TextField]:
        names = self._names()
        others = {self._key(name) for name in names if name.role in {"buyer", "third-party"}}
        sellers = [name for name in names if name.role == "seller" or self._key(name) not in others]
        scored = [(self._seller_score(name), name) for name in sellers]
        score, seller = max(scored, key=lambda pair: pair[0], default=(0, None))
        fields = {"seller": self._field(seller)} if seller and score >= 2 else {}
        rest = [
            name for name in names if not seller or not _overlap(self._key(name), self._key(seller))
        ]
        buyers = [name for name in rest if name.role == "buyer"]
        if has_addressee:
            tagline = self._tagline(seller) if seller else None
            unlabelled = (name for name in rest if not name.role and name.cell.start != tagline)
            buyers += filter(self._is_addressee, unlabelled)
        return fields | ({"buyer": self._field(buyers[0])} if buyers else {})

    def _tagline(self, seller: _Name) -> int | None:
        """The start of the line under the seller's name. Under a return address is the buyer."""
        if self._address_distance(seller) == 0:
            return None
        return next((cell.start for cell in self._transcript.column(seller.cell, 1, 0.8)), None)

    def _field(self, name: _Name) -> TextField:
        person = self._person_in(name.cell) if not name.is_firm else None
        start, end = (person.start, person.end) if person else name.cell[:2]
        return TextField(" ".join(self._transcript.text[start:end].split()), (start, end))

    def _key(self, name: _Name) -> str:
        return name_key(self._transcript.text_of(name.cell))

    def _person_in(self, cell: Cell) -> Entity | None:
        return next(
            (each for each in self._people if cell.start < each.start < each.end == cell.end), None
        )

    def _names(self) -> list[_Name]:
        transcript = self._transcript
        names = {cell.start: _Name(cell) for each in self._head if (cell := self._name_in(each))}
        for firm in self._firms[:_MOST_ORGANIZATIONS]:
            cell = transcript.part(firm.start, firm.end)
            whole = names.get(transcript.cell_at(firm.start).start)
            if whole and whole.cell.end >= firm.end and firm.start - whole.cell.start < 12:
                whole.is_firm = True
            else:
                names[firm.start] = _Name(cell, is_firm=True)
        for role, block in self._labelled_blocks():
            named = [cell for each in block if (cell := self._name_in(each))]
            for index, cell in enumerate(named[:3]):
                name = names.setdefault(cell.start, _Name(cell))
                name.role = name.role or (
                    role if index == 0 else "third-party" if role == "buyer" else None
                )
        ordered = sorted(names.values(), key=lambda name: name.cell.start)
        return [self._with_first_line(name) for name in ordered]

    def _name_in(self, cell: Cell) -> Cell | None:
        """The start of a cell, if it could be somebody's name."""
        transcript = self._transcript
        end = _END_OF_NAME.search(transcript.text_of(cell))
        cell = cell._replace(end=cell.start + (end.start() if end else 0))
        text = transcript.text_of(cell)
        letters = sum(map(str.isalpha, text))
        meanings = transcript.meanings_in(cell.start, cell.end)
        is_name = (
            3 <= letters <= 50
            and letters > 0.55 * len(text.replace(" ", "").replace(".", ""))
            and not re.search(r":|\d{4}", text)
            and len(text.split()) <= 8
            and self._values.is_free(cell.start, cell.end)
            and (
                "legal-form" in meanings
                or not (
                    meanings & _NOT_A_NAME
                    or (is_all_terms(transcript, cell) and not meanings & {"seller", "buyer"})
                )
            )
            and not self._is_label(cell)
        )
        return cell if is_name else None

    def _is_label(self, cell: Cell) -> bool:
        terms = self._transcript.terms_in(cell.start, cell.end)
        leads = bool(terms) and terms[0].start == cell.start and "dated" not in terms[0].meanings
        return leads and is_all_terms(self._transcript, cell)

    def _labelled_blocks(self) -> Iterator[tuple[str, list[Cell]]]:
        transcript = self._transcript
        for role in ("seller", "buyer", "third-party", "holder"):
            for term in transcript.terms(role)[:40]:
                cell = transcript.cell_at(term.start)
                label, colon, rest = transcript.text_of(cell).partition(":")
                head = cell._replace(end=cell.start + len(label))
                if (
                    term.start != cell.start
                    or not is_all_terms(transcript, head)
                    or transcript.meanings_in(term.end, head.end) - {role, "naming"}
                ):
                    continue
                block = list(islice(transcript.column(cell, 1), 1))
                block += islice(transcript.column(block[0], 1, reach=1.3), 3) if block else ()
                if rest.strip():
                    block = [cell._replace(start=cell.end - len(rest.lstrip()))]
                elif (
                    (right := next(transcript.beside(cell, 1), None))
                    and (colon or not block)
                    and self._adjoins(cell, right)
                ):
                    block = [right]
                yield role, block

    def _adjoins(self, label: Cell, right: Cell) -> bool:
        gap = self._transcript.box(right).left - self._transcript.box(label).right
        return gap < 0.2 and self._name_in(right) is not None

    def _with_first_line(self, name: _Name) -> _Name:
        """A long name is set on two lines, of which only the second has the legal form."""
        transcript = self._transcript
        text = transcript.text_of(name.cell)
        above = next(transcript.column(name.cell, -1, reach=1), None) if name.is_firm else None
        is_tail = len(self._key(name)) < 5 or text.startswith(("&", "("))
        if above and is_tail and above.end + 2 >= name.cell.start and self._name_in(above) == above:
            return _Name(above._replace(end=name.cell.end), is_firm=True, role=name.role)
        return name

    def _below(self, name: _Name, count: int) -> list[Cell]:
        own = self._transcript.cell_at(name.cell.end - 1)
        return [own, *islice(self._transcript.column(own, 1), count)]

    def _is_address_line(self, cell: Cell) -> bool:
        numbered = re.match(
            r"(?i)(no|lot)?\W*\d[\w&.,-]{0,9} .*[a-z]{3}", self._transcript.text_of(cell)
        )
        return bool(cell in self._streets or numbered or town_at(self._transcript.text, cell.start))

    def _is_inside_an_address(self, name: _Name) -> bool:
        above = islice(self._transcript.column(name.cell, -1, reach=0.8), 2)
        return not name.is_firm and any(map(self._is_address_line, above))

    def _address_distance(self, name: _Name) -> int | None:
        for distance, cell in enumerate(self._below(name, 4)):
            if cell in self._streets or (distance and self._is_address_line(cell)):
                return distance
        return None

    def _is_addressee(self, name: _Name) -> bool:
        if (
            name.cell.row >= _HEAD_ROWS
            or self._transcript.cell_at(name.cell.start).start != name.cell.start
        ):
            return False
        if re.search(r"\d", self._transcript.text_of(name.cell)) or self._is_inside_an_address(
            name
        ):
            return False
        return bool(self._person_in(name.cell)) or self._address_distance(name) in {1, 2}

    def _is_legal_notice(self, name: _Name) -> bool:
        """Only the issuer gives its registration at the foot of the page."""
        transcript = self._transcript
        is_last = len(self._below(name, 4)) < 5 and transcript.box(name.cell).top > _FOOT
        meanings = transcript.meanings_in(name.cell.start, self._below(name, 2)[-1].end)
        return (
            is_last
            and "bank" not in meanings
            and bool(meanings & {"registration", "siret", "siren"})
        )

    def _height(self, cell: Cell) -> float:
        box = self._transcript.box(self._transcript.cell_at(cell.start))
        return box.bottom - box.top

    def _seller_score(self, name: _Name) -> float:
        transcript, key = self._transcript, self._key(name)
        near = {
            meaning
            for cell in self._below(name, 7)
            for meaning in transcript.meanings_in(cell.start, cell.end)
        }
        own = transcript.cell_at(name.cell.start)
        meanings = transcript.meanings_in(name.cell.start, name.cell.end)
        distance = self._address_distance(name)
        evidence = (
            (6.0, name.role == "seller"),
            (3.0, name.role == "holder"),
            (3.0, name.is_firm),
            (4.0, name.is_firm and self._is_legal_notice(name)),
            (2.0 if distance is not None and distance <= 2 else 1.0, distance is not None),
            (0.5, distance == 1),
            (1.5, bool(near & _OF_A_BUSINESS)),
            (
                2.0,
                len(key) > 3 and any(key[:8] in site or key[-7:] in site for site in self._sites),
            ),
            (0.7, len(key) > 4 and self._bare_text.count(key) > 1),
            (1.0, self._height(name.cell) > 1.25 * self._usual_height),
            (2.5 * 0.85**name.cell.row, True),
            (
                1.5,
                "trade" in meanings and "company" not in meanings,
            ),  # That one has made it a firm.
            (-1.5, len(key) < 5),
            (-1.5, transcript.text_of(name.cell).islower()),
            (-3.0, self._is_inside_an_address(name)),
            (-1.5, "," in transcript.text_of(own) and not name.is_firm),
            (-2.0, self._person_in(name.cell) is not None and not name.is_firm),
            (-4.0, "bank" in transcript.meanings_in(own.start, own.end) and name.cell.row > 3),
        )
        return sum(points for points, holds in evidence if holds)


def _overlap(one: str, other: str) -> bool:
    return one in other or other in one
