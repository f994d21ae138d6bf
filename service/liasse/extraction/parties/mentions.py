"""Whatever could be the name of a party."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, field

from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.labels import is_all_terms
from liasse.extraction.fields.surroundings import relative_size
from liasse.extraction.paper_type import Paper
from liasse.extraction.parties.blocks import LEGAL_MARKS, Blocks
from liasse.extraction.parties.keys import name_key, site_key
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import holding
from liasse.extraction.transcript import Cell

ROLES = frozenset({"seller", "buyer", "third-party", "holder", "attention", "greeting"})
HEAD_ROWS = 30
DOMAIN = LazyPattern(r"[\w-]+\.(?:com|fr|de|net|org)")
_FOOT_ROWS, _FOOT_CELLS = 10, 40
_MOST_CELLS, _MOST_FIRMS, _MOST_LABELS = 130, 20, 20
_BLOCK_LINES = 7
_LONGEST_NAME, _LONGEST_SECOND_LINE = 55, 35
_LARGER = 1.3
_SEPARATOR = LazyPattern(r" [-–—/] | ?[•·●|] ?|, (?!(?i:inc|llc|ltd)\b)| ?\([^()]*\d|\s\d{4,}| #")
_WORDS = LazyPattern(r"\w.*[\w.)!]")
_TIED = LazyPattern(r"(?i)(&|-|\b(de|du|des|et|and|und|the|la))\n|\n(&|\(|de |du |et )")
_VALUES = frozenset({"address", "phone", "email", "url", "iban", "siret", "siren", "vat", "date"})
_ALSO_NAMES = frozenset({"total", "bank", "card", "country", "street-first", "street-last"})


class Mention(Struct, eq=False):
    text: str
    key: str
    cell: Cell
    block: list[Cell]
    """Its whole cell, and those under it."""
    features: list[str] = field(default_factory=list)
    fuller: "Mention | None" = None
    """The same party's name in full, as a logo's is in the legal notice."""

    def has(self, *features: str) -> bool:
        """Any of them."""
        return any(each in self.features for each in features)


class MentionFinder:
    def __init__(self, paper: Paper, blocks: Blocks) -> None:
        self._paper, self._transcript, self._blocks = paper, paper.transcript, blocks

    def mentions(self) -> list[Mention]:
        distinct = {(each.cell.start, each.text): each for each in self._find()}
        return sorted(distinct.values(), key=lambda each: each.cell.start)

    def _find(self) -> Iterator[Mention]:
        parts = {cell: list(self._parts(cell)) for cell in self._cells()}
        for cell, own in parts.items():
            for part in own:
                yield self._mention(part)
                below = self._blocks.next(cell, 1) if cell.end - part.end <= len(" &") else None
                is_whole = below and any(
                    each.end == below.end and each.start - below.start <= len("& ")
                    for each in parts.get(below, ())
                )
                if below and is_whole and self._may_go_on(cell, below):
                    yield self._on_two_lines(part._replace(end=cell.end), below)
        for each in of_type(self._paper.found.entities, "organization", "person")[:_MOST_FIRMS]:
            yield self._mention(self._transcript.part(each.start, each.end))

    def _cells(self) -> list[Cell]:
        """The head of the paper, the foot of its first and last pages, and what a label leads."""
        transcript, every = self._transcript, self._transcript.cells
        cells = [cell for cell in every[:_MOST_CELLS] if cell.row < HEAD_ROWS]
        first_page = transcript.cells_in(*transcript.page_spans[0]) or every
        for page in (first_page, every):
            cells += (each for each in page[-_FOOT_CELLS:] if each.row > page[-1].row - _FOOT_ROWS)
        for term in transcript.terms("seller", "buyer", "holder")[:_MOST_LABELS]:
            if (cell := transcript.cell_at(term.start)).start == term.start:
                cells += [cell, *islice(transcript.beside(cell, 1), 1)]
                cells += self._blocks.chain(cell, 1, 2)
        return list(dict.fromkeys(cells))

    def _mention(self, part: Cell) -> Mention:
        text, cell = self._transcript.text_of(part), self._transcript.cell_at(part.start)
        block = [cell, *self._blocks.chain(cell, 1, _BLOCK_LINES)]
        key = site_key(text) if DOMAIN.fullmatch(text) else name_key(text)
        return Mention(" ".join(text.split()), key, part, block)

    def _may_go_on(self, cell: Cell, below: Cell) -> bool:
        smaller, larger = sorted(relative_size(self._transcript, each) for each in (cell, below))
        is_short = below.end - below.start < _LONGEST_SECOND_LINE and cell.row < HEAD_ROWS
        return is_short and larger < _LARGER * smaller and not self._blocks.is_address(below)

    def _on_two_lines(self, first: Cell, second: Cell) -> Mention:
        top, bottom = self._mention(first), self._mention(second)
        meanings = self._transcript.meanings_in(second.start, second.end)
        features = holding(
            two_lines=True,
            large_on_two_lines=relative_size(self._transcript, second) > _LARGER,
            tied_lines=_TIED.search(f"{top.text}\n{bottom.text}"),
            second_line_ends_the_firm=meanings & {"legal-form", "trade"},
            one_word_a_line=" " not in top.text or " " not in bottom.text,
        )
        is_next = second.start - first.end <= len("\n\n")
        text, cell = (
            f"{top.text} {bottom.text}",
            first._replace(end=second.end) if is_next else first,
        )
        return Mention(text, name_key(text), cell, [top.block[0], *bottom.block[1:]], features)

    def _parts(self, cell: Cell) -> Iterator[Cell]:
        """The start of a cell, after any label, up to whatever cannot be in a name."""
        text, terms = self._transcript.text, self._transcript.terms_in(cell.start, cell.end)
        labels = [term for term in terms if term.meanings & ROLES]
        colon = text.find(":", cell.start, cell.end)
        starts = [cell.start, *(term.end for term in labels if term.start == cell.start)]
        for start in [colon + 1] if labels and labels[0].start < colon else starts:
            entities = self._paper.entities_in(start, cell.end)
            stops = [each.start for each in entities if each.type in _VALUES]
            stops += (t.start for t in terms if t.meanings & LEGAL_MARKS and t.start > start)
            stops += (each.start() for each in _SEPARATOR.finditer(text, start + 1, cell.end))
            end = min(stops, default=cell.end)
            words = _WORDS.search(text, start, end)
            if words and ":" not in text[words.start() : end + 2]:
                part = cell._replace(start=words.start(), end=words.end())
                yield from [part] if self._could_be_a_name(part) else []

    def _could_be_a_name(self, part: Cell) -> bool:
        text = self._transcript.text_of(part)
        letters = sum(map(str.isalpha, text))
        if not 2 <= letters <= _LONGEST_NAME or letters <= sum(map(str.isdigit, text)):
            return False
        meanings = self._transcript.meanings_in(part.start, part.end)
        if not is_all_terms(self._transcript, part):
            return "greeting" not in meanings
        # A firm may be named with a common word, but not with a whole label.
        terms = self._transcript.terms_in(part.start, part.end)
        is_one_term = terms[0].span == part[:2]
        is_a_brand = part.row < 3 and meanings <= _ALSO_NAMES
        is_a_phrase = not is_one_term and meanings <= {*_ALSO_NAMES, "seller", "buyer", "dated"}
        return "trade" in meanings or is_a_brand or is_a_phrase
