"""`liasse restart`: each worker finishes its pages and ends, for its supervisor to start again."""

from argparse import Namespace

from liasse.settings import Settings
from liasse.store import workers
from liasse.store.paths import DataDir


def run(settings: Settings, _: Namespace) -> int:
    data = DataDir.existing(settings.data_dir)
    print(f"Workers asked to restart: {len(workers.live_workers(data))}")
    workers.ask_to_restart(data)
    return 0
