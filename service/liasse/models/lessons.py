"""What a corrected or approved paper teaches of its supplier."""

from collections.abc import Hashable
from typing import Literal

from pydantic import Field

from liasse.models.base import Model, Timestamp
from liasse.models.page import Box


class Marks(Model):
    """What a supplier is known by."""

    registrations: list[str] = Field(default_factory=list)
    """SIRENs, and the VAT numbers of other countries."""
    contacts: list[str] = Field(default_factory=list)
    """Web domains, e-mail addresses and telephone numbers."""
    look: list[str] = Field(default_factory=list)
    """The names and postcodes of a paper's head and foot."""

    def share_found_in(self, other: "Marks") -> float:
        """Of its look."""
        return len(set(self.look) & set(other.look)) / max(1, len(self.look))

    def shares_an_identifier_with(self, other: "Marks") -> bool:
        return not {*self.registrations, *self.contacts}.isdisjoint(
            [*other.registrations, *other.contacts]
        )


class Anchor(Model):
    """Where a value stood."""

    field: str
    pattern: str
    """How it is printed: `whole`, `day-first`, `month-first`, or a shape such as A-9."""
    side: Literal["beside", "above"]
    label: str
    rank: int
    count: int
    """It was the one of that rank, from 0, among so many values with this label."""
    page: int
    """Within its paper."""
    box: Box


class Lesson(Model):
    timestamp: Timestamp
    marks: Marks
    others: Marks
    """Those of the buyer."""
    letterhead: str
    """The supplier's name as it is printed, or else the first words that are its own."""
    type: str
    titles: list[str]
    """The types that the paper's words name."""
    values: dict[str, str]
    """Those that do not change from paper to paper: the seller, the currency and the type."""
    misread: dict[str, str]
    """For each value that was corrected, what the rules had found, or ""."""
    against_arithmetic: list[str]
    """The amounts that were corrected although they added up."""
    anchors: list[Anchor]

    @property
    def supplier(self) -> Hashable:
        return tuple(self.marks.registrations) or self.letterhead

    @property
    def gist(self) -> Hashable:
        """Two lessons with the same gist teach the same."""
        labels = frozenset((each.field, each.label, each.pattern) for each in self.anchors)
        taught = frozenset(self.values.items()), frozenset(self.misread)
        return self.supplier, self.letterhead, self.type, taught, labels
