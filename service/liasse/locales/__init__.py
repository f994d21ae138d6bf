"""The catalogues of messages, one file a language. A key is the path of its entry: `type.other`."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

Language = Literal["en", "fr"]


@cache
def catalogue(lang: Language) -> dict[str, str]:
    tables = tomllib.loads(files(__name__).joinpath(f"{lang}.toml").read_text("utf-8"))
    return dict(_flattened(tables, prefix=""))


def _flattened(table: Mapping[str, object], prefix: str) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flattened(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, str(entry)


def translate(key: str, lang: Language = "en", /, **values: object) -> str:
    return catalogue(lang)[key].format(**values)


def label(table: str, name: str, lang: Language) -> str:
    """What a type, a field or the like is called; its own name if the catalogue lacks it."""
    return catalogue(lang).get(f"{table}.{name}", name)
