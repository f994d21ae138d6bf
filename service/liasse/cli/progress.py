"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ShowProgress = Callable[[int, int | None], None]
"""Takes how many are done, and of how many if that is known."""


@contextmanager
def progress_bar(description: str, unit: str, count: int | None = None) -> Iterator[ShowProgress]:
    if not sys.stderr.isatty():
        yield lambda _done, _count: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    title = TextColumn("{task.description}", markup=False)
    columns = (title, BarColumn(), MofNCompleteColumn(), unit)
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task(description, total=count)
        yield lambda done, count: progress.update(bar, completed=done, total=count)
