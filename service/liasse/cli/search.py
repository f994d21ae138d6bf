"""`liasse search`: one line for each page that matches. Like grep, it exits 1 if there is none."""

from argparse import Namespace

from liasse.search.index import Index
from liasse.settings import Settings
from liasse.store.folders import require
from liasse.store.incoming import printable
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    data = DataDir.existing(settings.data_dir)
    folder = require(data.folder(arguments.folder)) if arguments.folder else None
    found = Index(data).search(" ".join(arguments.query), folder, 0, max(1, arguments.limit))
    if arguments.json:
        print(found.to_json().decode())
    for hit in () if arguments.json else found.hits:
        print(printable(f"{hit.folder_hash}/{hit.file_name}, page {hit.page}: {hit.snippet}"))
    return 0 if found.hits else 1
