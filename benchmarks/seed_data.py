"""Finished documents written straight to disk, since reading 100,000 would take hours."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from benchmarks.harness import serving
from liasse.store.paths import DataDir
from tests.support.processes import sha256


def seed_data(
    root: Path,
    model: bytes,
    count: int,
    folders: int,
    rewrite: Callable[[], Mapping[str, object]] = dict,
    *,
    with_originals: bool = False,
) -> None:
    """Copies of one document that was really read; `rewrite` changes each copy's result.

    Only `with_originals` has each a file of its own that matches its hash, as exports require.
    """
    with serving() as server:
        result = server.read(model)
        source = DataDir(server.data).folder("demo").document(sha256(model))
        kind = source.stored_format()
        request = source.job.meta.read_bytes()
        pages = [source.page(n + 1).read_bytes() for n in range(result["pageCount"])]
    if kind is None:
        raise SystemExit("The model was not stored.")
    data = DataDir(root)
    shared: list[Path] = []
    for number in range(count):
        original = model + b"\n%d" % number
        file_hash = hashlib.sha256(original).hexdigest()
        document = data.folder(f"f{number % folders}").document(file_hash)
        document.folder.history.mkdir(parents=True, exist_ok=True)  # As any upload leaves it.
        document.job.work.mkdir(parents=True)
        paths = [document.original(kind), document.job.meta]
        paths += (document.page(n + 1) for n in range(len(pages)))
        if number % 50_000 == 0:  # A file takes only so many links.
            shared = paths
            for path, content in zip(paths, [model, request, *pages], strict=True):
                path.write_bytes(content)
        else:
            for existing, path in zip(shared, paths, strict=True):
                path.hardlink_to(existing)
        if with_originals:
            document.original(kind).unlink()
            document.original(kind).write_bytes(original)
        own = {"fileHash": file_hash, "folderHash": document.folder.hash}
        document.job.result.write_text(json.dumps(result | own | dict(rewrite())))
    os.sync()
