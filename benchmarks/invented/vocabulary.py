"""Reads the wording, one file a language.

A value lists its options between bars. In an option, `{name}` stands for a fact of the paper or
for another key, `~` for a digit, `^` for a capital, and `=` parts a label from its value.
A table overrides the keys at the top of the file for one country, family, kind or program.
"""

import tomllib
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"FR": "fr", "BE": "fr", "CH": "fr", "DE": "de", "NL": "nl"}


@cache
def wording(country: str) -> dict[str, Any]:
    path = Path(__file__).parent / "wording" / f"{LANGUAGES.get(country, 'en')}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def vocabulary(country: str, sections: Sequence[str]) -> Mapping[str, str]:
    """The wording of a paper. The first section to have a key wins."""
    common = wording(country)
    local = common.get(country, {})
    tables = [source.get(section, {}) for section in sections for source in (local, common)]
    return ChainMap(*tables, local, common)
