"""Sparing the garbage collector walks that would find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """For work that makes a great many objects, which it would walk again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def loading() -> Iterator[None]:
    """For imports, once a process. What they make lasts, so it is never walked, even at exit."""
    with without_collection():
        yield
        gc.freeze()
