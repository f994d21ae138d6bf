"""Files that appear whole, survive a power cut, and are private to the service's user."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path

# Writers hold the folder's lock, so one name serves, and crashes cannot pile up litter.
DRAFT_NAME = ".draft"


def open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_directory(directory: Path, *, durable: bool = True) -> None:
    if not directory.is_dir():
        make_directory(directory.parent)
        directory.mkdir(mode=0o700, exist_ok=True)
        if durable:
            sync(directory.parent)


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace `path` in one step. The caller holds the folder's lock."""
    write_each_atomically({path: content}, durable=durable)


def write_each_atomically(contents: Mapping[Path, bytes], *, durable: bool = True) -> None:
    """A directory is synced once for all of its files."""
    for directory, paths in groupby(contents, lambda path: path.parent):
        make_directory(directory, durable=durable)
        for path in paths:
            _replace(path, contents[path], directory / DRAFT_NAME, durable=durable)
        if durable:
            sync(directory)


def _replace(path: Path, content: bytes, draft: Path, *, durable: bool) -> None:
    try:
        with open(draft, "wb", opener=open_private) as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def read_if_present(path: Path) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except (FileNotFoundError, IsADirectoryError):
        return None


def names_in(directory: Path) -> list[str]:
    try:
        return os.listdir(directory)
    except (FileNotFoundError, NotADirectoryError):
        return []


def directories_in(directory: Path) -> list[str]:
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(directory) as entries:
        return [entry.name for entry in entries if entry.is_dir()]
    return []


def remove_tree(directory: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(directory)
