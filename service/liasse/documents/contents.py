"""What a folder holds: its documents, their papers and its alarms."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from liasse import clock
from liasse.checks import find_alarms
from liasse.checks.duplicate import originals_of_copies
from liasse.checks.rule import Finding
from liasse.documents.alarms import papers_in, papers_of_client
from liasse.documents.listing import list_states
from liasse.documents.selection import Selection
from liasse.documents.states import DocumentState, document_state
from liasse.filed_paper import FiledPaper
from liasse.models.papers import PaperSummary
from liasse.models.result import Result
from liasse.sale.file import Sale, sale_in
from liasse.store.callers import Caller
from liasse.store.paths import Folder
from liasse.store.related import related_to

_PaperKey = tuple[str, int]


@dataclass(frozen=True)
class FolderContents:
    """A selection narrows what is listed. Copies and alarms are judged on the whole folder."""

    folder: Folder
    caller: Caller
    states: list[DocumentState]
    selection: Selection | None = None

    @classmethod
    def of(cls, folder: Folder, caller: Caller, selection: Selection | None = None) -> Self:
        return cls(folder, caller, list_states(folder), selection)

    @cached_property
    def related(self) -> tuple[Folder, ...]:
        return related_to(self.folder, self.caller)

    @cached_property
    def papers_of_client(self) -> list[FiledPaper]:
        return papers_of_client(self.folder, self.states, self.related)

    @cached_property
    def exhibits(self) -> list[DocumentState]:
        """The chosen documents, which are numbered from 1."""
        return self.selection.among(self.states) if self.selection else self.states

    def is_chosen(self, file_hash: str, paper_id: int) -> bool:
        return self.selection is None or self.selection.has_paper(file_hash, paper_id)

    def chosen_papers(self, state: DocumentState) -> list[PaperSummary]:
        papers = state.result.papers if state.result else ()
        return [each for each in papers if self.is_chosen(state.document.hash, each.id)]

    @cached_property
    def findings(self) -> list[Finding]:
        return find_alarms(self.papers_of_client, self.folder.hash, clock.today())

    @cached_property
    def papers(self) -> list[FiledPaper]:
        """In order of arrival, as the checks see them."""
        return sorted(papers_in(self.folder, self.states), key=lambda each: each.arrived)

    @cached_property
    def sale(self) -> Sale | None:
        """None for a selection: a checklist speaks of the whole folder."""
        return None if self.selection else sale_in(self.papers, clock.today())

    def whole_results(self) -> Iterator[tuple[int, DocumentState, Result]]:
        """One at a time, since they are large, each with its exhibit's number."""
        for number, state in enumerate(self.exhibits, 1):
            whole = document_state(state.document, whole=True)
            if whole and isinstance(whole.result, Result):
                yield number, state, self._chosen_part(whole.result)

    def _chosen_part(self, result: Result) -> Result:
        papers = [each for each in result.papers if self.is_chosen(result.file_hash, each.id)]
        if len(papers) == len(result.papers):
            return result
        pages = {page for paper in papers for page in paper.pages}
        entities = [each for each in result.entities if each.page in pages]
        return result.model_copy(update={"papers": papers, "entities": entities})

    def original_of(self, state: DocumentState, paper: PaperSummary) -> FiledPaper | None:
        """The copy that counts, if this one does not."""
        return self._originals.get((state.document.hash, paper.first_page))

    def has_earlier_copy_elsewhere(self, state: DocumentState, paper: PaperSummary) -> bool:
        """Another folder counted that copy until this better one came."""
        return (state.document.hash, paper.first_page) in self._replacements

    def alarms_on(self, state: DocumentState, paper: PaperSummary) -> list[str]:
        """The codes of the open ones that mark it."""
        return self._codes.get((state.document.hash, paper.first_page), [])

    @cached_property
    def _originals(self) -> dict[_PaperKey, FiledPaper]:
        originals = originals_of_copies(self.findings)
        return {_key(each): originals[each] for each in originals if self._is_own(each)}

    @cached_property
    def _replacements(self) -> set[_PaperKey]:
        return {
            _key(counted)
            for copy, counted in originals_of_copies(self.findings).items()
            if not self._is_own(copy) and copy.arrived < counted.arrived
        }

    @cached_property
    def _codes(self) -> dict[_PaperKey, list[str]]:
        codes: dict[_PaperKey, list[str]] = {}
        for finding in self.findings:
            for each in () if finding.dismissal else filter(self._is_own, finding.marked):
                codes.setdefault(_key(each), []).append(finding.rule.code)
        return codes

    def _is_own(self, filed: FiledPaper) -> bool:
        return filed.folder_hash == self.folder.hash


def _key(filed: FiledPaper) -> _PaperKey:
    return filed.result.file_hash, filed.paper.first_page
