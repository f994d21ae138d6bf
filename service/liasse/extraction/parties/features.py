"""What a name's words, its place, its block and its other mentions say of it."""

from collections.abc import Iterator
from itertools import islice

from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.labels import is_all_terms
from liasse.extraction.fields.surroundings import place_features, relative_size, row_span
from liasse.extraction.folding import alphanumeric
from liasse.extraction.paper_type import Paper
from liasse.extraction.parties.blocks import LEGAL_MARKS, Blocks
from liasse.extraction.parties.keys import are_alike, is_named_in, site_key
from liasse.extraction.parties.mentions import DOMAIN, HEAD_ROWS, ROLES, Mention, MentionFinder
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import graded, holding
from liasse.extraction.transcript import Cell

_MOST_SITES = 20
_FOOT = 0.8
_FURTHEST_LABEL = 0.2
_HEAD_CHARACTERS, _FOOT_CHARACTERS = 8000, 4000
_LONGEST_TITLE = len("Monsieur ")
_SHORTEST_KEY = 4
_AMOUNT = LazyPattern(r"\d[.,]\d\d\b(?![./])")
_VALUE = LazyPattern(r"\W{0,2}\w{0,4}\W?\d")
_CONTACTS = frozenset({"phone", "email", "url"})
_SHARED = {"legal notice", "addressed", "holds organization", *(f"labelled {r}" for r in ROLES)}


def described_mentions(paper: Paper) -> list[Mention]:
    blocks = Blocks(paper)
    mentions = MentionFinder(paper, blocks).mentions()
    describer = _Describer(paper, blocks)
    for each in mentions:
        each.features += describer.features(each)
    _compare(paper, mentions)
    return mentions


class _Describer:
    def __init__(self, paper: Paper, blocks: Blocks) -> None:
        self._paper, self._transcript, self._blocks = paper, paper.transcript, blocks
        sites = of_type(paper.found.entities, "email", "url")[:_MOST_SITES]
        self._sites = {self._transcript.cell_at(each.start): site_key(each.value) for each in sites}

    def features(self, name: Mention) -> list[str]:
        return [
            *self._of_words(name),
            *self._of_place(name),
            *self._of_labels(name),
            *self._of_block(name),
        ]

    def _of_words(self, name: Mention) -> Iterator[str]:
        transcript, text, (start, end, *_) = self._transcript, name.text, name.cell
        yield graded("words", len(text.split()), 2, 3, 4, 6, 8)
        yield graded("letters", len(name.key), 3, 5, 9, 20, 30)
        yield graded("legibility", transcript.confidence(start, end), 0.7, 0.9)
        meanings, is_plain = transcript.meanings_in(start, end), is_all_terms(transcript, name.cell)
        yield from (f"{'is' if is_plain else 'has'} {meaning}" for meaning in meanings)
        entities = self._paper.entities_in(start - _LONGEST_TITLE, end)
        yield from (f"holds {each.type}" for each in entities if each.end > start)
        naming = [cell for cell, site in self._sites.items() if is_named_in(site, text)]
        yield from holding(
            known_words_alone=is_plain,
            no_known_word=not meanings,
            capitals=text.isupper(),
            starts_in_lower_case=text[0].islower(),
            words_in_lower_case=any(word.islower() and len(word) > 3 for word in text.split()),
            has_a_digit=any(map(str.isdigit, text)),
            ends_a_sentence=text[-1] in ".!" and "legal-form" not in meanings,
            is_a_domain=DOMAIN.fullmatch(text),
            is_an_address=self._blocks.is_address(name.cell),
            names_a_site=naming,
            names_a_site_elsewhere=any(cell not in name.block for cell in naming),
        )

    def _of_place(self, name: Mention) -> Iterator[str]:
        transcript, cell = self._transcript, name.block[0]
        box, size = transcript.box(cell), relative_size(transcript, cell)
        is_centred = abs(box.left + box.right - 1) < 0.1
        side = "centre" if is_centred else "left" if box.left < 0.35 else "right"
        above, right = self._blocks.next(cell, -1), next(transcript.beside(cell, 1), None)
        yield from place_features(transcript, name.cell.start, name.cell.end)
        yield graded("row", cell.row, 1, 2, 3, 5, 9, 15, HEAD_ROWS)
        yield graded(f"{side}, top", box.top, 0.08, 0.14, 0.22, 0.35, _FOOT)
        yield from holding(
            small=size < 0.85,
            very_large=size > 1.8,
            starts_its_cell=name.cell.start == cell.start,
            amount_in_row=_AMOUNT.search(transcript.text, *row_span(transcript, cell.start)),
            value_on_the_right=right and _VALUE.match(transcript.text_of(right)),
            tops_its_block=not above,
            under_an_address=above and self._blocks.is_address(above),
            under_a_firm=above and "organization" in self._blocks.marks(above),
            under_a_person=above and "person" in self._blocks.marks(above),
            under_larger_text=above and relative_size(transcript, above) > 1.25 * size,
        )

    def _of_labels(self, name: Mention) -> Iterator[str]:
        transcript, cell = self._transcript, name.block[0]
        near: dict[str, set[str]] = {}
        if name.cell.start > cell.start:
            meanings = transcript.meanings_in(cell.start, name.cell.start)
            near["before"] = meanings & {*ROLES, "bank", "title", "registration"} or {"other words"}
        elif left := next(transcript.beside(cell, -1), None):
            is_close = transcript.box(cell).left - transcript.box(left).right < _FURTHEST_LABEL
            near["left"] = self._roles_of(left) if is_close else set()
        over = (
            each for each in islice(transcript.column(cell, -1, 3), 2) if not self._is_title(each)
        )
        near["above"] = self._roles_of(next(over, None))
        yield from (f"{place}: {role}" for place, roles in near.items() for role in roles)
        yield from (f"labelled {role}" for role in set().union(*near.values()))
        first, *further = self._blocks.chain(cell, -1, 4) or [cell]
        yield from (f"further above: {role}" for each in further for role in self._roles_of(each))
        if further and not self._blocks.is_address(first):
            yield from (f"second line of a {role}" for role in self._roles_of(further[0]))

    def _is_title(self, cell: Cell) -> bool:
        """German letters give "Herrn" a line of its own."""
        terms = self._transcript.terms_in(cell.start, cell.end)
        return any("title" in each.meanings and each.span == cell[:2] for each in terms)

    def _roles_of(self, label: Cell | None) -> set[str]:
        if label is None or any(map(str.isdigit, self._transcript.text_of(label))):
            return set()
        meanings = self._transcript.meanings_in(label.start, label.end)
        roles = meanings & {*ROLES, "bank"}
        is_plain = roles and "no" not in meanings and is_all_terms(self._transcript, label)
        return roles if is_plain else set()

    def _of_block(self, name: Mention) -> Iterator[str]:
        transcript, blocks, own = self._transcript, self._blocks, name.block[0]
        rest = own._replace(start=min(name.cell.end, own.end))
        lines = [rest, *name.block[1:]]
        distance = next((i for i, line in enumerate(lines[:5]) if blocks.is_address(line)), None)
        yield "no address" if distance is None else f"address at {distance}"
        marks = set().union(*map(blocks.marks, lines)) - {"address", "location"}
        yield from (f"block has {mark}" for mark in marks)
        yield from (f"line has {mark}" for mark in blocks.marks(rest))
        is_low = transcript.box(own).top > _FOOT or own.row > transcript.cells[-1].row - 4
        yield from holding(
            legal_notice=any(
                blocks.marks(line) & LEGAL_MARKS for line in lines[: 3 if is_low else 1]
            ),
            addressed=distance in {1, 2},
            bare_address=distance in {1, 2} and not marks & (_CONTACTS | LEGAL_MARKS),
            address_and_contacts=distance is not None and marks & _CONTACTS,
            over_a_firm=len(lines) > 1 and "organization" in blocks.marks(lines[1]),
        )


def _compare(paper: Paper, mentions: list[Mention]) -> None:
    transcript, text = paper.transcript, paper.transcript.text
    plain = [each for each in mentions if not each.has("two lines", "is an address")]
    tied = [each for each in mentions if each.has("tied lines")]
    head = [each.block[0] for each in plain if each.cell.row < HEAD_ROWS / 2]
    tallest = max(head, key=lambda cell: relative_size(transcript, cell), default=None)
    addressed = list(dict.fromkeys(each.block[0] for each in plain if each.has("address at 1")))
    telling = [(each, own) for each in plain if (own := _SHARED.intersection(each.features))]
    letters = alphanumeric(text[:_HEAD_CHARACTERS] + text[_HEAD_CHARACTERS:][-_FOOT_CHARACTERS:])
    for name in mentions:
        cell, name.fuller = name.block[0], _in_full(name, [*plain, *tied])
        others = [own for e, own in telling if e.block[0] != cell and are_alike(e.key, name.key)]
        name.features += [f"elsewhere {each}" for each in set().union(*others)]
        name.features += holding(
            has_a_fuller_form=name.fuller, first_name=[cell] == head[:1], tallest=cell == tallest
        )
        if len(name.key) >= _SHORTEST_KEY:
            name.features.append(graded("mentions", letters.count(name.key), 2, 3, 4))
        places = (place for place, each in enumerate(addressed, 1) if each in name.block[:2])
        name.features += (
            f"address {min(p, 3)} of {min(len(addressed), 3)}" for p in islice(places, 1)
        )


def _in_full(name: Mention, names: list[Mention]) -> Mention | None:
    if len(name.key) < _SHORTEST_KEY or name.has("has legal-form", "known words alone"):
        return None
    fuller = [
        other
        for other in names
        if name.key in other.key
        and (name.key != other.key or other.has("has legal-form"))
        and other.has("has legal-form", "has trade", "addressed", "legal notice")
        and not other.has("words >= 8", "has greeting", "ends a sentence", "starts in lower case")
    ]
    return min(
        fuller, key=lambda each: (not each.has("has legal-form"), len(each.key)), default=None
    )
