"""A paper as the checks see it: with its file, its folder and what was settled there."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from liasse.errors import LiasseError
from liasse.extraction.folding import alphanumeric
from liasse.extraction.paper_type import PaperType
from liasse.extraction.papers import paper_type_named
from liasse.extraction.parties.keys import firm_of, name_key
from liasse.models.checklist import ItemEdit
from liasse.models.checks import Dismissal
from liasse.models.folder import FolderDescription
from liasse.models.papers import PaperSummary
from liasse.models.result import ResultSummary


@dataclass(frozen=True)
class ChecklistSetup:
    """What people have changed in the checklist: for the whole office, and for one folder."""

    office_text: str = ""
    edits: Mapping[str, ItemEdit] = field(default_factory=dict)
    errors: Sequence[LiasseError] = ()
    """Why either could not be used."""


@dataclass(frozen=True, eq=False)
class FiledPaper:
    paper: PaperSummary
    result: ResultSummary
    folder_hash: str
    folder: FolderDescription
    arrived: str = ""
    dismissals: Sequence[Dismissal] = ()
    """Those kept with its document."""
    scanned_pages: Callable[[], Container[int]] = frozenset
    """Of its document. It costs a reading of the whole result, and only copies need it."""
    checklist_setup: Callable[[], ChecklistSetup] = ChecklistSetup
    """Of its folder. Only a sale needs it."""
    first_folder: str | None = None
    """If its document has been moved."""

    @property
    def key(self) -> str:
        """It goes by its first page, since its id changes when a boundary before it moves.

        And by its first folder, so that the links and dismissals that name it outlast a move.
        """
        folder_hash = self.first_folder or self.folder_hash
        return f"{folder_hash}/{self.result.file_hash}/{self.paper.first_page}"

    @property
    def type(self) -> PaperType:
        return paper_type_named(self.paper.type)

    @cached_property
    def seller_name(self) -> str:
        return name_key(self.value("seller"))

    @cached_property
    def seller_id(self) -> str:
        return firm_of(alphanumeric(self.value("sellerId")).upper())

    def value(self, name: str) -> str:
        """A field's value, or "" if there is none."""
        return self.paper.value(name)

    def is_sure(self, name: str) -> bool:
        """The first release rated no value and kept no marks: its results are taken as they are."""
        found = self.paper.fields.get(name)
        return found is not None and (found.sure or self.paper.features.marks is None)
