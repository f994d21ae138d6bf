"""Cells that stand one over another, as the lines of a name and address do."""

from functools import cache

from liasse.extraction.entities.places import town_at
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell

LEGAL_MARKS = frozenset({"registration", "siren", "siret"})
_MARKS = LEGAL_MARKS | {"phone", "vat-id", "bank", "account", "iban", "third-party"}
_STREET_WORDS = frozenset({"street-first", "street-last", "street-then-number"})
_STREET = LazyPattern(r"(?i)(?:no|lot)?\W*\d[\w&.,-]{0,9} .*[a-z]{3}|.*\bp\.? ?o\.? box")
_TOWN = LazyPattern(r"(?:[A-Z]{1,2}-)?\d{4,5} ?[^\W\d]{2}|.*[^\W\d]{2}[,.]? \d{4,5}(?:-\d{4})?\Z")
_LINE_GAP = 1.6


class Blocks:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._transcript = paper, paper.transcript
        self.next = cache(self._next)
        self.marks = cache(self._marks)
        self.is_address = cache(self._is_address)

    def _next(self, cell: Cell, step: int) -> Cell | None:
        return next(self._transcript.column(cell, step, _LINE_GAP), None)

    def chain(self, cell: Cell, step: int, count: int) -> list[Cell]:
        """The cells below (1) or above (-1), each close to the last."""
        chain: list[Cell] = []
        while len(chain) < count and (following := self.next(chain[-1] if chain else cell, step)):
            chain.append(following)
        return chain

    def _marks(self, cell: Cell) -> frozenset[str]:
        """The kinds of entity and of label that it holds."""
        types = {each.type for each in self._paper.entities_in(cell.start, cell.end)}
        return frozenset(types | (self._transcript.meanings_in(cell.start, cell.end) & _MARKS))

    def _is_address(self, cell: Cell) -> bool:
        text = self._transcript.text_of(cell)
        if not any(map(str.isdigit, text)):
            return "address" in self.marks(cell)
        if "address" in self.marks(cell) or self._transcript.meanings_in(*cell[:2]) & _STREET_WORDS:
            return True
        return ":" not in text and bool(
            _STREET.match(text) or _TOWN.match(text) or town_at(text, 0)
        )
