"""`liasse doctor`: what is installed, what is missing or damaged, and what to do."""

import platform
from argparse import Namespace

from liasse import __version__
from liasse.jobs.environment import Diagnosis, diagnose
from liasse.settings import Settings, has_claude_key
from liasse.store.damage import find_damage, find_damaged_originals, find_stuck_locks
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    data = DataDir(settings.data_dir)
    found: list[Diagnosis] = [
        ("ok", f"Liasse {__version__} on Python {platform.python_version()}"),
        *diagnose(settings),
        _embedded_engine(),
        *(("broken", str(damage)) for damage in find_damage(data)),
        *(("broken", stuck) for stuck in find_stuck_locks(data)),
        *(_originals(data) if arguments.verify else ()),
        ("ok", "Claude has a key" if has_claude_key() else "Claude is off: no ANTHROPIC_API_KEY"),
    ]
    for status, detail in found:
        print(f"{status:8} {detail}")
    return 1 if any(status == "broken" for status, _ in found) else 0


def _originals(data: DataDir) -> list[Diagnosis]:
    damaged: list[Diagnosis] = [("broken", each) for each in find_damaged_originals(data)]
    return damaged or [("ok", "Every original matches its hash")]


def _embedded_engine() -> Diagnosis:
    try:
        from liasse.reading.ocr import networks, neural

        networks.detector()
        networks.orientation_classifier()
        next(neural.warm_up_steps())  # One line shows that it runs.
    except Exception as error:
        return "broken", f"The embedded engine does not start ({error}). Install Liasse again."
    return "ok", "The embedded engine (PP-OCRv6)"
