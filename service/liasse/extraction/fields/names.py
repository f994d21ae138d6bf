"""Whatever could be the name of a party, with what stands around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from rapidfuzz import fuzz

from liasse.extraction.entities.entity import of_type
from liasse.extraction.entities.places import town_at
from liasse.extraction.fields.labels import is_all_terms
from liasse.extraction.fields.surroundings import place_features, relative_size, row_span
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.paper_type import Paper
from liasse.extraction.scoring import graded, holding
from liasse.extraction.transcript import Cell
from liasse.extraction.vocabulary import find_terms

ROLES = frozenset({"seller", "buyer", "third-party", "holder", "attention", "greeting"})
_HEAD_ROWS, _FOOT_ROWS = 30, 10
_MOST_CELLS, _MOST_FIRMS, _MOST_LABELS = 130, 20, 20
_BLOCK_LINES = 7
_LINE_GAP = 1.6
_FOOT = 0.8
_SEPARATOR = re.compile(
    r" [-–—•·●|/] | ?[•·●|] ?|, (?!(?i:inc|llc|ltd)\b)| ?\([^()]*\d|\s#?\d{4,}| #"
)
_STREET = re.compile(r"(?i)(?:no|lot)?\W*\d[\w&.,-]{0,9} .*[a-z]{3}|.*\bp\.? ?o\.? box|.*postfach")
_TOWN = re.compile(r"(?:[A-Z]{1,2}-)?\d{4,5} ?[^\W\d]{2}|.*[^\W\d]{2}[,.]? \d{4,5}(?:-\d{4})?\Z")
_MARKS = frozenset(
    {"registration", "phone", "vat-id", "siren", "siret", "bank", "account", "iban", "third-party"}
)
_ALSO_NAMES = frozenset({"total", "bank", "card", "country", "street-first", "street-last"})
_LEGAL = frozenset({"registration", "siren", "siret"})
_VALUES = frozenset({"address", "phone", "email", "url", "iban", "siret", "siren", "vat", "date"})
_COMMON_HOSTS = re.compile(r"gmail|hotmail|outlook|yahoo|wanadoo|laposte|gmx|icloud")


def name_key(name: str) -> str:
    """Without its legal form, which comes and goes from one paper to the next."""
    folded = fold(name)
    for term in reversed(find_terms(folded)):
        if term.meanings & {"legal-form", "title"}:
            folded = folded[: term.start] + folded[term.end :]
    return alphanumeric(folded) or alphanumeric(name)


def are_alike(one: str, other: str) -> bool:
    """Of two keys."""
    shorter, longer = sorted((one, other), key=len)
    return (len(shorter) > max(4, len(longer) / 2) and shorter in longer) or fuzz.ratio(
        one, other
    ) > 88


@dataclass
class Name:
    text: str
    key: str
    cell: Cell
    block: list[Cell]
    """Its own cell, and those under it."""
    features: list[str] = field(default_factory=list)
    fuller: "Name | None" = None
    """The same party's name in full, as a logo's is in the legal notice."""


class Names:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._transcript = paper, paper.transcript
        self._next = cache(self._neighbour)
        self._marks = cache(self._marks_of)
        self._is_address = cache(self._is_address_line)
        sites = of_type(paper.found.entities, "email", "url")[:_MOST_FIRMS]
        self._hosts = [(each.start, _host(each.value)) for each in sites]
        self.all = list({(name.cell.start, name.text): name for name in self._find()}.values())
        self.all.sort(key=lambda name: name.cell.start)
        for name in self.all:
            name.features += [*self._of_words(name), *self._of_place(name), *self._of_block(name)]
        self._compare()

    def _neighbour(self, cell: Cell, step: int) -> Cell | None:
        return next(self._transcript.column(cell, step, _LINE_GAP), None)

    def _chain(self, cell: Cell, step: int, count: int) -> list[Cell]:
        chain: list[Cell] = []
        while len(chain) < count and (following := self._next(chain[-1] if chain else cell, step)):
            chain.append(following)
        return chain

    def _cells(self) -> list[Cell]:
        """The head of the paper, the foot of its first and last pages, and what a label leads."""
        transcript, every = self._transcript, self._transcript.cells
        cells = [cell for cell in every[:_MOST_CELLS] if cell.row < _HEAD_ROWS]
        first_page = [cell for cell in every[: 10 * _MOST_CELLS] if cell.page == every[0].page]
        for page in (first_page, every):
            cells += (each for each in page[-40:] if each.row > page[-1].row - _FOOT_ROWS)
        for term in transcript.terms("seller", "buyer", "holder")[:_MOST_LABELS]:
            if (cell := transcript.cell_at(term.start)).start == term.start:
                cells += [cell, *islice(transcript.beside(cell, 1), 1), *self._chain(cell, 1, 2)]
        return list(dict.fromkeys(cells))

    def _find(self) -> Iterator[Name]:
        for cell in self._cells():
            for part in self._parts(cell):
                yield self._name(part)
                below = self._next(cell, 1) if part.end == cell.end else None
                if below and cell.row < _HEAD_ROWS and self._goes_on(cell, below):
                    yield self._on_two_lines(part, below)
        for each in of_type(self._paper.found.entities, "organization", "person")[:_MOST_FIRMS]:
            yield self._name(self._transcript.part(each.start, each.end))

    def _name(self, part: Cell) -> Name:
        text, cell = self._transcript.text_of(part), self._transcript.cell_at(part.start)
        block = [cell, *self._chain(cell, 1, _BLOCK_LINES)]
        return Name(" ".join(text.split()), name_key(text), part, block)

    def _goes_on(self, cell: Cell, below: Cell) -> bool:
        sizes = sorted(relative_size(self._transcript, each) for each in (cell, below))
        is_whole = next(self._parts(below), None) == below and not self._is_address(below)
        return is_whole and sizes[1] < 1.3 * sizes[0] and below.end - below.start < 35

    def _on_two_lines(self, first: Cell, second: Cell) -> Name:
        name, rest = self._name(first), self._name(second)
        is_next = second.start - first.end <= 2
        meanings = self._transcript.meanings_in(second.start, second.end)
        features = holding(
            two_lines=True,
            large_on_two_lines=relative_size(self._transcript, second) > 1.3,
            tied_lines=re.search(
                r"(?i)(&|\b(de|du|des|et|and|und|the|la))\n|\n(&|\(|de |du |et )",
                f"{name.text}\n{rest.text}",
            ),
            second_line_ends_the_firm=meanings & {"legal-form", "trade"},
            one_word_a_line=" " not in name.text or " " not in rest.text,
        )
        text, cell = (
            f"{name.text} {rest.text}",
            first._replace(end=second.end) if is_next else first,
        )
        return Name(text, name_key(text), cell, [name.block[0], *rest.block[1:]], features)

    def _parts(self, cell: Cell) -> Iterator[Cell]:
        """The start of a cell, after any label, up to whatever cannot be in a name."""
        transcript, text = self._transcript, self._transcript.text
        terms = transcript.terms_in(cell.start, cell.end)
        colon = text.find(":", cell.start, cell.end)
        starts = [cell.start]
        if colon >= 0 and any(each.meanings & ROLES for each in terms if each.start < colon):
            starts = [colon + 1]
        elif terms and terms[0].start == cell.start and terms[0].meanings & ROLES:
            starts.append(terms[0].end)
        for start in starts:
            values = (
                e.start for e in self._paper.entities_in(start, cell.end) if e.type in _VALUES
            )
            separator = _SEPARATOR.search(text, start + 1, cell.end)
            end = min(separator.start() if separator else cell.end, next(values, cell.end))
            end = next(
                (t.start for t in terms if t.meanings & _LEGAL and start < t.start < end), end
            )
            if words := re.compile(r"\w.*[\w.)!]").search(text, start, end):
                letters = sum(map(str.isalpha, words[0]))
                is_wordy = letters > 0.5 * len(words[0].replace(" ", "").replace(".", ""))
                part = cell._replace(start=words.start(), end=words.end())
                is_short = 2 <= letters <= 55 and ":" not in text[words.start() : end + 2]
                if is_wordy and is_short and not self._is_heading(part):
                    yield part

    def _is_heading(self, part: Cell) -> bool:
        """Known words alone, though a shop may head its tickets with such a word."""
        meanings = self._transcript.meanings_in(part.start, part.end)
        may_be_a_name = "trade" in meanings or (part.row < 3 and meanings <= _ALSO_NAMES)
        return not may_be_a_name and is_all_terms(self._transcript, part)

    def _is_address_line(self, cell: Cell) -> bool:
        text = self._transcript.text_of(cell)
        meanings = self._transcript.meanings_in(cell.start, cell.end)
        has_street = meanings & {"street-first", "street-last", "street-then-number"}
        if "address" in self._marks(cell) or (has_street and re.search(r"\d", text)):
            return True
        return ":" not in text and bool(
            _STREET.match(text) or _TOWN.match(text) or town_at(text, 0)
        )

    def _marks_of(self, cell: Cell) -> frozenset[str]:
        types = {each.type for each in self._paper.entities_in(cell.start, cell.end)}
        return frozenset(types | (self._transcript.meanings_in(cell.start, cell.end) & _MARKS))

    def _of_words(self, name: Name) -> Iterator[str]:
        transcript, text, cell = self._transcript, name.text, name.cell
        yield graded("words", len(text.split()), 2, 3, 4, 6, 8)
        yield graded("letters", len(name.key), 3, 5, 9, 20, 30)
        yield graded("legibility", transcript.confidence(cell.start, cell.end), 0.7, 0.9)
        meanings = transcript.meanings_in(cell.start, cell.end)
        is_label = is_all_terms(transcript, cell)
        yield from (f"{'is' if is_label else 'has'} {meaning}" for meaning in meanings)
        yield from (
            f"holds {e.type}"
            for e in self._paper.entities_in(cell.start - 9, cell.end)
            if e.end > cell.start
        )
        words = re.findall(r"[^\W\d]{4,}", text)
        hosts = [(start, host) for start, host in self._hosts if _is_named_in(name, host)]
        yield from holding(
            known_words_alone=is_label,
            no_known_word=not meanings,
            capitals=text.isupper(),
            starts_in_lower_case=text[0].islower(),
            words_in_lower_case=any(word.islower() for word in words),
            has_a_digit=re.search(r"\d", text),
            ends_a_sentence=text[-1] in ".!" and "legal-form" not in meanings,
            is_an_address=self._is_address(cell),
            names_a_site=hosts,
            names_a_site_elsewhere=any(not _holds(name.block, start) for start, _ in hosts),
        )

    def _of_place(self, name: Name) -> Iterator[str]:
        transcript, cell = self._transcript, name.block[0]
        box = transcript.box(cell)
        yield from place_features(transcript, name.cell.start, name.cell.end)
        yield graded("row", cell.row, 1, 2, 3, 5, 9, 15, _HEAD_ROWS)
        size = relative_size(transcript, cell)
        yield from holding(small=size < 0.85, very_large=size > 1.8)
        is_centred = abs(box.left + box.right - 1) < 0.1
        side = "centre" if is_centred else "left" if box.left < 0.35 else "right"
        yield graded(f"{side}, top", box.top, 0.08, 0.14, 0.22, 0.35, _FOOT)
        yield from holding(
            starts_its_cell=name.cell.start == cell.start,
            amount_in_row=re.search(
                r"\d[.,]\d\d\b(?![./])", transcript.text[slice(*row_span(transcript, cell.start))]
            ),
            value_on_the_right=any(
                re.match(r"\W{0,2}\w{0,4}\W?\d", transcript.text_of(e))
                for e in islice(transcript.beside(cell, 1), 1)
            ),
        )
        above = self._chain(cell, -1, 4)
        left = cell._replace(end=name.cell.start) if name.cell.start > cell.start else None
        places = {"before": left, "left": None if left else next(transcript.beside(cell, -1), None)}
        over = islice(transcript.column(cell, -1, 3), 2)
        places["above"] = next((each for each in over if not self._is_a_civility(each)), None)
        for place, label in [*places.items(), *(("further above", each) for each in above[1:])]:
            if label and (roles := self._roles_of(label, is_inline=place == "before")):
                if place == "left" and box.left - transcript.box(label).right > 0.2:
                    continue
                yield from (f"{place}: {role}" for role in roles)
                yield from (f"labelled {role}" for role in roles if place != "further above")
        if len(above) > 1 and not self._is_address(above[0]):
            yield from (
                f"second line of a {role}" for role in self._roles_of(above[1], is_inline=False)
            )
        yield from holding(
            tops_its_block=not above,
            under_an_address=above and self._is_address(above[0]),
            under_a_firm=above and "organization" in self._marks(above[0]),
            under_a_person=above and "person" in self._marks(above[0]),
            under_larger_text=above
            and relative_size(transcript, above[0]) > 1.25 * relative_size(transcript, cell),
        )

    def _is_a_civility(self, cell: Cell) -> bool:
        """German letters give "Herrn" a line of its own."""
        terms = self._transcript.terms_in(cell.start, cell.end)
        return any("title" in each.meanings and each[:2] == cell[:2] for each in terms)

    def _roles_of(self, label: Cell, *, is_inline: bool) -> set[str]:
        transcript = self._transcript
        meanings = transcript.meanings_in(label.start, label.end)
        if is_inline:
            return meanings & {*ROLES, "bank", "title", "registration"} or {"other words"}
        is_plain = is_all_terms(transcript, label) and not re.search(
            r"\d", transcript.text_of(label)
        )
        return meanings & {*ROLES, "bank"} if is_plain and "no" not in meanings else set()

    def _of_block(self, name: Name) -> Iterator[str]:
        transcript, own = self._transcript, name.block[0]
        rest = own._replace(start=min(name.cell.end, own.end))
        lines = [rest, *name.block[1:]]
        distance = next(
            (i for i, e in enumerate(lines[:5]) if e.end > e.start and self._is_address(e)), None
        )
        yield "no address" if distance is None else f"address at {distance}"
        marks = set().union(*map(self._marks, lines)) - {"address", "location"}
        yield from (f"block has {mark}" for mark in marks)
        yield from (f"line has {mark}" for mark in self._marks(rest))
        near = set().union(*map(self._marks, lines[:3]))
        is_low = transcript.box(own).top > _FOOT or own.row > transcript.cells[-1].row - 4
        yield from holding(
            legal_notice=near & _LEGAL and (is_low or self._marks(rest) & _LEGAL),
            states_its_capital="registration" in marks,
            addressed=distance in {1, 2},
            bare_address=distance in {1, 2} and not marks & {"phone", "email", "url", *_LEGAL},
            address_and_contacts=distance is not None and marks & {"phone", "email", "url"},
            over_a_firm=len(lines) > 1 and "organization" in self._marks(lines[1]),
        )

    def _compare(self) -> None:
        """What sets a name apart from the others, and what its other mentions say."""
        transcript = self._transcript
        names = [name for name in self.all if "known words alone" not in name.features]
        plain = [n for n in names if not {"two lines", "is an address"}.intersection(n.features)]
        head = [name for name in plain if name.cell.row < _HEAD_ROWS / 2]
        bare_text = alphanumeric(transcript.text[:8000] + transcript.text[8000:][-4000:])
        tallest = max(head, key=lambda n: relative_size(transcript, n.block[0]), default=None)
        addressed = list(dict.fromkeys(n.block[0] for n in plain if "address at 1" in n.features))
        shared = {
            "legal notice",
            "addressed",
            "holds organization",
            *(f"labelled {r}" for r in ROLES),
        }
        telling = [(name, own) for name in plain if (own := shared.intersection(name.features))]
        for name in names:
            others = [
                o for n, o in telling if n.block[0] != name.block[0] and are_alike(n.key, name.key)
            ]
            name.features += [f"elsewhere {each}" for each in set().union(*others)]
            if len(name.key) > 3:
                name.features.append(graded("mentions", bare_text.count(name.key), 2, 3, 4))
            name.fuller = _in_full(name, plain)
            name.features += holding(
                has_a_fuller_form=name.fuller,
                first_name=plain and name.block[0] == plain[0].block[0],
                tallest=tallest and name.block[0] == tallest.block[0],
            )
            if place := next((i for i, e in enumerate(addressed) if e in name.block[:2]), -1) + 1:
                name.features.append(f"address {min(place, 3)} of {min(len(addressed), 3)}")


def _in_full(name: Name, names: list[Name]) -> Name | None:
    def is_fuller(other: Name) -> bool:
        features = set(other.features)
        is_a_firm = features & {"has legal-form", "has trade", "addressed", "legal notice"}
        is_a_sentence = features & {
            "words >= 8",
            "has greeting",
            "ends a sentence",
            "starts in lower case",
        }
        is_longer = len(name.key) < len(other.key) or "has legal-form" in features
        return name.key in other.key and is_longer and bool(is_a_firm) and not is_a_sentence

    if len(name.key) < 4 or {"has legal-form", "known words alone"}.intersection(name.features):
        return None
    fuller = [
        each for each in names if name.key in each.key and each is not name and is_fuller(each)
    ]
    return min(fuller, key=lambda e: ("has legal-form" not in e.features, len(e.key)), default=None)


def _holds(block: list[Cell], offset: int) -> bool:
    return any(cell.start <= offset < cell.end for cell in block)


def _host(address: str) -> str:
    """At a free mailbox, the name comes before the @."""
    mailbox, _, host = re.sub(r"(?i)https?://|www\.", "", address).partition("/")[0].rpartition("@")
    return alphanumeric(mailbox if _COMMON_HOSTS.match(host) else host.rpartition(".")[0])


def _is_named_in(name: Name, host: str) -> bool:
    if min(len(name.key), len(host)) < 4:
        return name.key == host
    words = [word for word in re.findall(r"[a-z]{5,}", fold(name.text)) if word in host]
    return sum(map(len, words)) > len(host) / 2 or fuzz.partial_ratio(name.key, host) > 88
