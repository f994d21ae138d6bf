"""Turning what a user called a file into a name that is safe to write."""

import re
from itertools import count

_LONGEST_STEM_BYTES = 180
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def unique_name(wanted: str, extension: str, taken: set[str]) -> str:
    """One that any system accepts, and that differs from the others even without case."""
    name = re.sub(r'[<>:"/\\|?*\0-\x1f]', "_", wanted).strip(". ") or "document"
    stem, dot, suffix = name.rpartition(".")
    if not (dot and suffix.isalnum() and len(suffix) <= 5):
        stem, suffix = name, extension
    stem = stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    stem = f"_{stem}" if _DEVICES.match(stem) else stem
    candidates = (f"{stem} ({n}).{suffix}" if n > 1 else f"{stem}.{suffix}" for n in count(1))
    name = next(each for each in candidates if each.casefold() not in taken)
    taken.add(name.casefold())
    return name
