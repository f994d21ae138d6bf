"""`liasse cleanup`: what a worker does at start-up and every few minutes, on demand."""

from argparse import Namespace

from liasse.documents.binning import erase_expired
from liasse.queue import orphans
from liasse.settings import Settings
from liasse.store import history
from liasse.store.paths import DataDir


def run(settings: Settings, _: Namespace) -> int:
    data = DataDir.existing(settings.data_dir)
    cleaned = orphans.clean(data, settings.orphan_age)
    print(f"Orphan flags removed: {cleaned.removed_flags}")
    print(f"Orphan flags renewed: {cleaned.renewed_flags}")
    print(f"Partial uploads removed: {cleaned.partial_uploads}")
    print(f"Erased from the bin: {len(erase_expired(data))}")
    history.remove_expired(data, settings.history_days)
    return 0
