"""`liasse cleanup`: what a worker does at start-up and every few minutes, on demand."""

from argparse import Namespace

from liasse.queue import orphans
from liasse.settings import Settings
from liasse.store.paths import DataDir


def run(settings: Settings, _: Namespace) -> int:
    cleaned = orphans.clean(DataDir.existing(settings.data_dir), settings.orphan_age)
    print(f"Orphan flags removed: {cleaned.removed_flags}")
    print(f"Orphan flags renewed: {cleaned.renewed_flags}")
    print(f"Partial uploads removed: {cleaned.partial_uploads}")
    return 0
