"""The `lang` option, and the Tesseract languages that this machine has."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from liasse.errors import LiasseError

DEFAULT_LANGUAGES = ("fra", "eng")
TWO_LETTER_CODES = {
    "fra": "fr",
    "eng": "en",
    "deu": "de",
    "nld": "nl",
    "spa": "es",
    "ita": "it",
    "por": "pt",
}
TESSERACT_CODES = {short: code for code, short in TWO_LETTER_CODES.items()}
_CODE = re.compile(r"[a-z]{3}(_[a-z]{3,8}){0,2}")
_MOST_LANGUAGES = 8


@dataclass(frozen=True)
class TesseractInstall:
    version: str
    data_directory: Path | None
    """Tesseract 4 does not tell it. Without it, only the program can be run."""
    languages: frozenset[str]


@cache
def find_tesseract() -> TesseractInstall | None:
    program = shutil.which("tesseract")
    if program is None:
        return None
    try:
        version = _output(program, "--version").split()[1]
        heading, *languages = _output(program, "--list-langs").splitlines()
    except (OSError, subprocess.SubprocessError, IndexError, ValueError):
        return None
    directory = heading.partition('"')[2].rpartition('"')[0]
    return TesseractInstall(
        version, Path(directory) if directory else None, frozenset(languages) - {"osd"}
    )


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, timeout=20, check=True).stdout


def parse_lang(written: str) -> str | None:
    """`fr, en` or `fra+eng` as Tesseract writes it; None where the language is to be detected."""
    codes = [TESSERACT_CODES.get(code, code) for code in re.findall(r"[^\s,+]+", written.lower())]
    if codes in ([], ["auto"]):
        return None
    if len(codes) > _MOST_LANGUAGES or not all(map(_CODE.fullmatch, codes)):
        raise LiasseError("bad-request.lang")
    return "+".join(dict.fromkeys(codes))


def require_installed(lang: str) -> None:
    """Tesseract would ignore a missing language in silence."""
    tesseract = find_tesseract()
    # The embedded engine reads these languages, all at once, with nothing installed.
    readable = {*TWO_LETTER_CODES, *(tesseract.languages if tesseract else ())}
    if missing := [code for code in lang.split("+") if code not in readable]:
        raise LiasseError(
            "bad-request.missing-lang", code=missing[0], choices=", ".join(sorted(readable))
        )
