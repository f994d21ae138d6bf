"""What a sale's file needs: the shipped list, with an office's changes."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from liasse.errors import LiasseError
from liasse.models.checklist import Requirement


@cache
def shipped_text() -> str:
    return files(__package__).joinpath("checklist.toml").read_text("utf-8")


@lru_cache(maxsize=8)
def requirements(office_text: str = "") -> dict[str, Requirement]:
    """By their names. Raises LiasseError, which says where the office's text is wrong."""
    if "\N{REPLACEMENT CHARACTER}" in office_text:
        raise LiasseError("bad-request.checklist-encoding")
    tables: dict[str, Any] = tomllib.loads(shipped_text())
    try:
        changes = tomllib.loads(office_text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        # Only its message gives the line, and not for a fault at the very end.
        found = re.search(r"at line (\d+)", str(error))
        line = found[1] if found else len(office_text.splitlines())
        raise LiasseError("bad-request.checklist-syntax", cause=error, line=line) from error
    for name, change in changes.items():
        if not isinstance(change, dict) or not name.replace("-", "").isalnum():
            raise LiasseError("bad-request.checklist-heading", name=name)
        tables[name] = tables.get(name, {}) | change
    parsed = {name: _parse(name, table) for name, table in tables.items()}
    return {name: each for name, each in parsed.items() if each.enabled}


def _parse(name: str, table: dict[str, Any]) -> Requirement:
    try:
        return Requirement.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        where = {"name": name, "setting": first["loc"][0], "cause": first["msg"]}
        raise LiasseError("bad-request.checklist-item", **where) from error
