"""Times as Liasse writes them: UTC, ISO 8601, to the millisecond."""

import re
import time
from datetime import UTC, date, datetime
from email.utils import mktime_tz, parsedate_tz


def timestamp(seconds: float | None = None) -> str:
    moment = datetime.now(UTC) if seconds is None else datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, a day at most."""
    written = (header or "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", written):
        seconds = float(written)
    elif moment := parsedate_tz(written):
        seconds = mktime_tz(moment) - time.time() if moment[0] < 10_000 else 0
    else:
        return None
    return min(max(0.0, seconds), 86_400.0)


def today() -> date:
    return datetime.now(UTC).date()


def epoch_seconds(written: str) -> float:
    moment = datetime.fromisoformat(written)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
