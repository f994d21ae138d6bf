"""`liasse feeds`: a folder's subscriptions. A running worker does the polling."""

import asyncio
import sys
from argparse import Namespace

from liasse.errors import RelayedError
from liasse.jobs.subscriptions import confirm, subscribe, unsubscribe
from liasse.models.folder import FeedRecord
from liasse.models.history import COMMAND_LINE
from liasse.settings import Settings
from liasse.store import history
from liasse.store.feeds import feeds_of
from liasse.store.paths import DataDir, Folder

_FIRST_POLL_SECONDS = 20


def run(settings: Settings, arguments: Namespace) -> int:
    folder = DataDir.existing(settings.data_dir).folder(arguments.folder)
    if arguments.add:
        _add(folder, arguments.add)
        history.record(folder, COMMAND_LINE, "subscribed")
    if arguments.remove:
        unsubscribe(folder, arguments.remove)
        history.record(folder, COMMAND_LINE, "unsubscribed")
    for _, feed in feeds_of(folder):
        print(feed.url, _state(feed), sep="\t")
    return 0


def _add(folder: Folder, address: str) -> None:
    feed = asyncio.run(confirm(subscribe(folder, address), _FIRST_POLL_SECONDS))
    if feed is None:
        print("No worker has polled it yet, so its address is not checked.", file=sys.stderr)
    elif feed.last_error:
        raise RelayedError(feed.last_error.code, feed.last_error.message)


def _state(feed: FeedRecord) -> str:
    if feed.last_error:
        return feed.last_error.message
    if feed.waiting:
        return f"polled {feed.last_polled}; waiting for room in the queue: {len(feed.waiting)}"
    return f"polled {feed.last_polled}" if feed.last_polled else "not polled yet"
