"""`liasse feeds`: a folder's subscriptions. A running worker does the polling."""

from argparse import Namespace

from liasse.intake.links import Link, validate_url
from liasse.settings import Settings
from liasse.store import subscriptions
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    folder = DataDir.existing(settings.data_dir).folder(arguments.folder)
    if arguments.add:
        link = Link(validate_url(arguments.add))
        subscriptions.subscribe(folder, link.url, link.host)
    if arguments.remove:
        subscriptions.unsubscribe(subscriptions.place_of(folder, validate_url(arguments.remove)))
    for feed in subscriptions.entries(folder):
        state = f"polled {feed['lastPolled']}" if feed["lastPolled"] else "not polled yet"
        print(feed["url"], feed["lastError"]["message"] if feed["lastError"] else state, sep="\t")
    return 0
