"""`liasse search`: one line for each page that matches. Like grep, it exits 1 if there is none."""

from argparse import Namespace

from liasse.models.history import COMMAND_LINE
from liasse.search import indexing
from liasse.search.hits import find_hits
from liasse.settings import Settings
from liasse.store import history
from liasse.store.folders import require
from liasse.store.incoming import printable
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    data = DataDir.existing(settings.data_dir)
    folders = [require(data.folder(arguments.folder))] if arguments.folder else None
    indexing.recheck(data, folders)
    while not indexing.index_batch(data, folders):
        pass
    found = find_hits(data, " ".join(arguments.query), folders, 0, max(1, arguments.limit))
    for folder_hash in {each.folder_hash for each in found.hits}:
        history.record(data.folder(folder_hash), COMMAND_LINE, "searched")
    if arguments.json:
        print(found.to_json().decode())
    for hit in () if arguments.json else found.hits:
        print(printable(f"{hit.folder_hash}/{hit.file_name}, page {hit.page}: {hit.snippet}"))
    return 0 if found.hits else 1
