"""One line an event, plain or JSON. Nothing that is logged may quote a document or a secret."""

import json
import logging
import os
import re
import traceback
from typing import TYPE_CHECKING

from liasse import clock

if TYPE_CHECKING:  # A page process has no settings, and is spared their library.
    from liasse.settings import Settings

_PAIR = re.compile(r" (\w+)=(\S+)")


def trace(error: BaseException) -> str:
    """Where it was raised, without its message, which may quote a document."""
    places = traceback.extract_tb(error.__traceback__)[-3:]
    where = " < ".join(f"{place.filename}:{place.lineno}" for place in reversed(places))
    return f"{type(error).__name__} at {where}"


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message = " ".join(record.getMessage().split())
        if record.exc_info and record.exc_info[1]:
            message += f": {trace(record.exc_info[1])}"
        time = clock.timestamp(record.created)
        if not self._as_json:
            return f"{time} {record.levelname} {message}"
        event = {"time": time, "level": record.levelname, "pid": record.process, "message": message}
        return json.dumps(event | {k: v for k, v in _PAIR.findall(message) if k not in event})


def configure(settings: "Settings", level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    if settings.log_file:
        # Appending keeps lines whole between processes, and lets logrotate truncate the file.
        descriptor = os.open(settings.log_file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        handler.setStream(os.fdopen(descriptor, "a", encoding="utf-8", errors="backslashreplace"))
    handler.setFormatter(_Formatter(as_json=settings.log_format == "json"))
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    logging.getLogger("liasse").setLevel(level)
    logging.raiseExceptions = False  # A full disk must not flood standard error.
