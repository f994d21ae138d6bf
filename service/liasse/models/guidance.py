"""What people have said that bears on how a document is extracted."""

from dataclasses import dataclass, field
from typing import Self

from liasse.models.corrections import Corrections
from liasse.models.folder import Client
from liasse.models.lessons import Lesson


@dataclass(frozen=True)
class Guidance:
    client: Client | None = None
    lessons: list[Lesson] = field(default_factory=list)
    starts: list[int] | None = None
    """The first pages of the papers, if a person gave them."""
    types: dict[int, str | None] = field(default_factory=dict)
    """By the first page of each paper that has been corrected or approved."""
    approved: list[range] = field(default_factory=list)

    @classmethod
    def of(
        cls, corrections: Corrections | None, client: Client | None, lessons: list[Lesson]
    ) -> Self:
        if corrections is None:
            return cls(client, lessons)
        papers = corrections.by_first_page()
        approvals = (each.approval for each in papers.values() if each.approval)
        return cls(
            client,
            lessons,
            corrections.starts,
            {page: each.type for page, each in papers.items()},
            [range(each.pages[0], each.pages[-1] + 1) for each in approvals],
        )
