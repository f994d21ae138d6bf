"""The small JSON files. What lies under uploads/ cannot be made again, so damage there is kept."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from liasse.errors import LiasseError
from liasse.models.base import FORMAT_VERSION, Model, Record
from liasse.models.problems import DocumentWarning
from liasse.store.files import read_if_present, write_atomically
from liasse.store.moves import DOCUMENT_BIN, FOLDER_BIN

log = logging.getLogger(__name__)

AnyModel = TypeVar("AnyModel", bound=Model)
AnyRecord = TypeVar("AnyRecord", bound=Record)


class DamagedFileError(LiasseError):
    """A file under uploads/ is there, but is garbled or from a later release."""

    def warning(self) -> DocumentWarning:
        return DocumentWarning(code=self.code, message=str(self))


def parse(model: type[AnyModel], content: bytes | None) -> AnyModel | None:
    try:
        return model.model_validate_json(content) if content else None
    except ValidationError:
        return None


def load_record(model: type[AnyRecord], path: Path) -> AnyRecord | None:
    """None if there is no such file. Raises DamagedFileError."""
    content = read_if_present(path)
    if content is None:
        return None
    record = parse(model, content)
    if record and record.format_version <= FORMAT_VERSION:
        return record
    heading = parse(Record, content)
    cause = "newer" if heading and heading.format_version > FORMAT_VERSION else "garbled"
    name = name_in_data_directory(path)
    _log_once(name, cause, hash(content))
    raise DamagedFileError(f"damaged-file.{cause}", file=name)


def load_strictly(model: type[AnyRecord], path: Path) -> AnyRecord | None:
    """For a file that gives rights: whatever lies there and cannot be read counts as damage."""
    with suppress(OSError):
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        if record := load_record(model, path):
            return record
    _log_once(name := name_in_data_directory(path), "unreadable", 0)
    raise DamagedFileError("damaged-file.unreadable", file=name)


def load_unless_damaged(model: type[AnyRecord], path: Path) -> AnyRecord | None:
    """For readers that can go on without it. The damage is logged, and shows elsewhere."""
    try:
        return load_record(model, path)
    except DamagedFileError:
        return None


def damage_in(
    *records: tuple[type[Record], Path], load: Callable[[type[Record], Path], object] = load_record
) -> Iterator[DamagedFileError]:
    for model, path in records:
        try:
            load(model, path)
        except DamagedFileError as damage:
            yield damage


def save_record(record: Record, path: Path, *, durable: bool = True) -> None:
    """Raises DamagedFileError rather than replace a file that cannot be read."""
    load_record(type(record), path)
    write_json(record, path, durable=durable)


def write_json(model: Model, path: Path, *, durable: bool = True) -> None:
    write_atomically(path, model.to_json() + b"\n", durable=durable)


def name_in_data_directory(path: Path) -> str:
    depth = 3 + (path.parent.name in {".feeds", DOCUMENT_BIN})
    depth += path.parts[-depth] == FOLDER_BIN
    return "/".join(path.parts[-depth:])


@lru_cache(maxsize=4096)
def _log_once(name: str, cause: str, _content_hash: int) -> None:
    log.error("damaged file %s cause=%s", name, cause)
