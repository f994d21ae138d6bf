"""`liasse doctor`: what is installed, what is missing and how to get it."""

import platform
from argparse import Namespace

from liasse import __version__
from liasse.jobs.environment import Finding, findings
from liasse.settings import Settings, has_claude_key


def run(settings: Settings, _: Namespace) -> int:
    found: list[Finding] = [
        ("ok", f"Liasse {__version__} on Python {platform.python_version()}"),
        *findings(settings),
        _embedded_engine(),
        ("ok", "Claude has a key" if has_claude_key() else "Claude is off: no ANTHROPIC_API_KEY"),
    ]
    for verdict, detail in found:
        print(f"{verdict:8} {detail}")
    return 1 if any(verdict == "broken" for verdict, _ in found) else 0


def _embedded_engine() -> Finding:
    try:
        from liasse.reading import document

        list(document.warm_up_steps())
    except Exception as error:
        return "broken", f"The embedded engine does not start ({error}). Install Liasse again."
    return "ok", "The embedded engine (PP-OCRv6)"
