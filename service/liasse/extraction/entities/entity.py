"""A value found in the text."""

from collections.abc import Iterable

from msgspec import Struct, field

from liasse.models.entities import Validity


class Entity(Struct, frozen=True):
    type: str
    start: int
    end: int
    value: str
    check: Validity | None = None
    details: dict[str, str | None] = field(default_factory=dict)
    """What stands beside the value in a result."""


def of_type(entities: Iterable[Entity], *types: str) -> list[Entity]:
    return [entity for entity in entities if entity.type in types]


class UsedSpans:
    """The characters that an entity already explains: a piece of an IBAN is no telephone number."""

    def __init__(self, length: int, offset: int = 0) -> None:
        self._marks, self._offset = bytearray(length), offset

    def is_free(self, start: int, end: int) -> bool:
        return self._marks.find(1, start - self._offset, end - self._offset) < 0

    def keep(self, candidates: Iterable[Entity]) -> list[Entity]:
        kept = []
        for entity in candidates:
            if self.is_free(entity.start, entity.end):
                start, length = entity.start - self._offset, entity.end - entity.start
                self._marks[start : start + length] = b"\1" * length
                kept.append(entity)
        return kept
