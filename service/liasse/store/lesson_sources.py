"""Which corrections bear on a folder. Every job asks, so they are not looked for each time."""

import time
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from liasse.models.folder import Client
from liasse.store.changes import TRUSTED_SECONDS
from liasse.store.files import names_in, read_if_present
from liasse.store.folders import description_of
from liasse.store.paths import DataDir, Folder
from liasse.store.related import teaches

_Version = tuple[bytes | None, float]


def corrections_in(folder: Folder) -> list[Path]:
    names = (name for name in names_in(folder.uploads) if name.endswith(".corrections"))
    return [folder.uploads / name for name in sorted(names)]


def corrections_of_client(folder: Folder) -> list[Path]:
    """In those of its client's folders that teach it. Some may have been erased since."""
    # The token tells of Liasse's own changes at once. Files put there by hand wait for the clock.
    version = read_if_present(folder.data.lessons_token), time.monotonic() // TRUSTED_SECONDS
    return _corrections_of_client(folder, description_of(folder).client, version)


@lru_cache(maxsize=1024)
def _corrections_of_client(folder: Folder, client: Client | None, version: _Version) -> list[Path]:
    folders = {folder}
    if client:
        index = _folders_by_client(folder.data, version)
        alike = (pair for key in _keys_of(client) for pair in index.get(key, ()))
        folders |= {other for other, its_client in alike if client.is_same(its_client)}
    ordered = sorted(
        (each for each in folders if teaches(each, folder)), key=lambda each: each.hash
    )
    return [path for each in ordered for path in corrections_in(each)]


@lru_cache(maxsize=1)
def _folders_by_client(data: DataDir, _: _Version) -> dict[str, list[tuple[Folder, Client]]]:
    index = defaultdict(list)
    for folder in data.folders():
        if client := description_of(folder).client:
            for key in _keys_of(client):
                index[key].append((folder, client))
    return index


def _keys_of(client: Client) -> list[str]:
    """Two clients that are the same have one in common."""
    return [key for key in (client.name.casefold(), client.siren) if key is not None]
