"""`liasse retry`: enqueue documents again. A running worker does the reading."""

import sys
from argparse import Namespace

from liasse.documents.listing import list_states
from liasse.documents.states import DocumentState
from liasse.documents.submit import ReadOptions, retry, retry_extraction
from liasse.errors import LiasseError
from liasse.models.history import COMMAND_LINE
from liasse.models.result import Pending
from liasse.settings import Settings
from liasse.store import history
from liasse.store.folders import require
from liasse.store.paths import DataDir, Document


def run(settings: Settings, arguments: Namespace) -> int:
    queued = failures = 0
    for document in _chosen(DataDir.existing(settings.data_dir), arguments):
        try:
            if arguments.extract_only:
                queued += retry_extraction(document) == "queued"
            else:
                queued += retry(document, ReadOptions()) == "queued"
            history.record(document.folder, COMMAND_LINE, "retried", document.hash)
        except LiasseError as error:
            print(f"{document}: {error}", file=sys.stderr)
            failures += 1
    print(f"Documents queued: {queued}")
    return 1 if failures else 0


def _chosen(data: DataDir, arguments: Namespace) -> list[Document]:
    if arguments.all == bool(arguments.folder):
        raise LiasseError("bad-request.retry-scope")
    folders = data.folders() if arguments.all else [require(data.folder(arguments.folder))]
    if arguments.hashes:
        return [folders[0].document(file_hash) for file_hash in arguments.hashes]
    states = (state for folder in folders for state in list_states(folder))
    return [state.document for state in states if _is_wanted(state, arguments)]


def _is_wanted(state: DocumentState, arguments: Namespace) -> bool:
    if isinstance(state.entry, Pending):
        return False
    if arguments.extract_only:
        return state.result is not None
    return state.needs_retry or arguments.force
