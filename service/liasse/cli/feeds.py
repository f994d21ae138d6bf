"""`liasse feeds`: a folder's subscriptions. A running worker does the polling."""

from argparse import Namespace

from liasse.jobs.handlers.feed import subscribe, unsubscribe
from liasse.settings import Settings
from liasse.store.feeds import feeds_of
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    folder = DataDir.existing(settings.data_dir).folder(arguments.folder)
    if arguments.add:
        subscribe(folder, arguments.add)
    if arguments.remove:
        unsubscribe(folder, arguments.remove)
    for _, feed in feeds_of(folder):
        state = f"polled {feed.last_polled}" if feed.last_polled else "not polled yet"
        print(feed.url, feed.last_error.message if feed.last_error else state, sep="\t")
    return 0
