"""`liasse status`: workers, backlog and what each folder holds, read straight from the files."""

from argparse import Namespace
from collections import Counter

from pydantic_core import to_json
from rich.console import Console
from rich.table import Table

from liasse.settings import Settings
from liasse.store import workers
from liasse.store.backlog import Backlog
from liasse.store.folders import name_of
from liasse.store.listing import list_states
from liasse.store.paths import DataDir, Folder
from liasse.store.records import Json


def run(settings: Settings, arguments: Namespace) -> int:
    data = DataDir.existing(settings.data_dir)
    folders = [_counts(folder) for folder in data.folders()]
    signs, running = workers.vital_signs(data, Backlog(data)), workers.live(data)
    if arguments.json:
        print(to_json({**signs, "workers": running, "folders": folders}).decode())
        return 0
    for worker in running:
        print(
            "Worker on {}, process {}, since {}".format(*map(worker.get, ("host", "pid", "since")))
        )
    if not running:
        print("No worker is running.")
    oldest = f", the oldest since {signs['oldestJob']}" if signs["backlog"] else ""
    print(f"Jobs pending: {signs['backlog']}{oldest}")
    if not folders:
        print(f"No documents in {data.root}.")
    else:
        table = Table("folder", "name", "read", "pending", "failed", box=None, pad_edge=False)
        for counts in folders:
            table.add_row(*map(str, counts.values()))
        Console(markup=False, emoji=False, highlight=False).print(table)
    return 0


def _counts(folder: Folder) -> Json:
    statuses = Counter(state.status for state in list_states(folder))
    return {
        "folderHash": folder.hash,
        "name": name_of(folder),
        "results": statuses["done"],
        "pending": statuses["processing"],
        "errors": statuses["error"],
    }
