"""Ending a child process when its parent dies, even by `kill -9`."""

import os
import threading
from collections.abc import Callable


def watch(descriptor: int, on_death: Callable[[], object]) -> None:
    """`descriptor` reads from a pipe that only the parent holds open, and never writes to."""

    def wait() -> None:
        while os.read(descriptor, 1):
            pass
        on_death()

    threading.Thread(target=wait, daemon=True).start()
