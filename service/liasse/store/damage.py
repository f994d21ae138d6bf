"""Looking through uploads/ for records that cannot be read."""

from collections.abc import Iterator

from liasse.models.analysis import AnalysisRecord
from liasse.models.base import Record
from liasse.models.books import AccountChoices
from liasse.models.checklist import ChecklistEdits
from liasse.models.checks import Dismissals
from liasse.models.corrections import Corrections
from liasse.models.folder import FeedRecord, FolderDescription
from liasse.models.job import Job
from liasse.models.reconciliation import Decisions
from liasse.store.feeds import poll_jobs
from liasse.store.files import names_in
from liasse.store.paths import DataDir
from liasse.store.records import DamagedFileError, damage_in

_MODEL_OF_SUFFIX: dict[str, type[Record]] = {
    "meta": Job,
    "corrections": Corrections,
    "dismissals": Dismissals,
    "accounts": AccountChoices,
    "checklist": ChecklistEdits,
    "links": Decisions,
    "analysis": AnalysisRecord,
    "folder": FolderDescription,
}


def find_damage(data: DataDir) -> Iterator[DamagedFileError]:
    for folder in data.folders_with_jobs():
        for name in sorted(names_in(folder.uploads)):
            if model := _MODEL_OF_SUFFIX.get(name.rpartition(".")[2]):
                yield from damage_in((model, folder.uploads / name))
        yield from damage_in(*((FeedRecord, poll.feed) for poll in poll_jobs(folder)))
