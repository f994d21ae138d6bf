"""What people have said that bears on how a document is extracted."""

from dataclasses import dataclass, field
from typing import Self

from liasse.models.corrections import Corrections
from liasse.models.folder import Client


@dataclass(frozen=True)
class Guidance:
    client: Client | None = None
    starts: list[int] | None = None
    """The first pages of the papers, if a person gave them."""
    types: dict[int, str | None] = field(default_factory=dict)
    """By the first page of each paper that has been corrected or approved."""
    approved: list[range] = field(default_factory=list)

    @classmethod
    def of(cls, corrections: Corrections | None, client: Client | None) -> Self:
        if corrections is None:
            return cls(client)
        papers = corrections.by_first_page()
        approvals = (each.approval for each in papers.values() if each.approval)
        return cls(
            client,
            corrections.starts,
            {page: each.type for page, each in papers.items()},
            [range(each.pages[0], each.pages[-1] + 1) for each in approvals],
        )
