"""`liasse retry`: raise the flags again. A running worker does the reading."""

import sys
from argparse import Namespace

from liasse.errors import LiasseError, bad_request
from liasse.settings import Settings
from liasse.store import documents
from liasse.store.folders import require
from liasse.store.listing import list_states
from liasse.store.paths import DataDir, Document


def run(settings: Settings, arguments: Namespace) -> int:
    queued = failures = 0
    for document in _chosen(DataDir.existing(settings.data_dir), arguments):
        try:
            queued += documents.retry(document, documents.ReadOptions()) == "queued"
        except LiasseError as error:
            print(f"{document}: {error}", file=sys.stderr)
            failures += 1
    print(f"Documents queued: {queued}")
    return 1 if failures else 0


def _chosen(data: DataDir, arguments: Namespace) -> list[Document]:
    if arguments.all == bool(arguments.folder):
        raise bad_request("Name one folder, or give --all.")
    folders = data.folders() if arguments.all else [require(data.folder(arguments.folder))]
    if arguments.hashes:
        return [folders[0].document(file_hash) for file_hash in arguments.hashes]
    wanted = {"error", "done"} if arguments.force else {"error"}
    states = (state for folder in folders for state in list_states(folder))
    return [state.document for state in states if state.status in wanted]
