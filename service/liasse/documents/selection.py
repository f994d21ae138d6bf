"""The part of a folder that someone chose: whole documents, or some of their papers."""

from collections.abc import Iterable
from dataclasses import dataclass

from liasse.documents.states import DocumentState
from liasse.errors import LiasseError


@dataclass(frozen=True)
class Selection:
    documents: frozenset[str] = frozenset()
    """The hashes of those taken whole."""
    papers: frozenset[tuple[str, int]] = frozenset()
    """Each by its document's hash and its id."""

    def has_paper(self, file_hash: str, paper_id: int) -> bool:
        return file_hash in self.documents or (file_hash, paper_id) in self.papers

    def among(self, states: Iterable[DocumentState]) -> list[DocumentState]:
        """Its documents, in their order. Nothing that was chosen is left out in silence."""
        hashes = self.documents | {file_hash for file_hash, _ in self.papers}
        chosen = [state for state in states if state.document.hash in hashes]
        papers = {
            (state.document.hash, paper.id)
            for state in chosen
            if state.result
            for paper in state.result.papers
        }
        if len(chosen) < len(hashes) or not self.papers <= papers:
            raise LiasseError("not-found.selection")
        return chosen
