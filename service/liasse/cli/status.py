"""`liasse status`: workers, backlog and what each folder holds, read straight from the files."""

from argparse import Namespace
from collections import Counter

from pydantic_core import to_json
from rich.console import Console
from rich.table import Table

from liasse.documents.listing import list_states
from liasse.models.base import Model
from liasse.queue.backlog import Backlog
from liasse.settings import Settings
from liasse.store import workers
from liasse.store.folders import name_of
from liasse.store.paths import DataDir, Folder


class FolderCounts(Model):
    folder_hash: str
    name: str
    results: int
    pending: int
    errors: int


def run(settings: Settings, arguments: Namespace) -> int:
    data = DataDir.existing(settings.data_dir)
    folders = [_counts(folder) for folder in data.folders()]
    status, running = Backlog(data).status(), workers.live_workers(data)
    if arguments.json:
        print(to_json({**status.model_dump(), "workers": running, "folders": folders}).decode())
        return 0
    for worker in running:
        print(f"Worker on {worker.host}, process {worker.pid}, since {worker.since}")
    if not running:
        print("No worker is running.")
    oldest = f", the oldest since {status.oldest_job}" if status.backlog else ""
    print(f"Jobs pending: {status.backlog}{oldest}")
    if not folders:
        print(f"No documents in {data.root}.")
    else:
        table = Table("folder", "name", "read", "pending", "failed", box=None, pad_edge=False)
        for counts in folders:
            table.add_row(*(str(value) for _, value in counts))
        Console(markup=False, emoji=False, highlight=False).print(table)
    return 0


def _counts(folder: Folder) -> FolderCounts:
    statuses = Counter(state.entry.status for state in list_states(folder))
    return FolderCounts(
        folder_hash=folder.hash,
        name=name_of(folder),
        results=statuses["done"],
        pending=statuses["processing"],
        errors=statuses["error"],
    )
