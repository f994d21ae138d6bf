"""How many jobs a worker runs at once. Each resource has its own limit, so none blocks another."""

from typing import NamedTuple

from liasse.intake.rate_limit import host_limit
from liasse.models.job import Flag
from liasse.settings import Settings, parse_delays

# Beyond one a process: room for short documents to pass long ones.
_SPARE_READS = 4


class Limit(NamedTuple):
    resource: str
    most: int


NETWORK = Limit("network", 600)
PAGES, EXTRACTION = "pages", "extraction"


def page_limits(_: Flag, settings: Settings) -> list[Limit]:
    return [Limit(PAGES, settings.workers + _SPARE_READS)]


def claude_limits(_: Flag, settings: Settings) -> list[Limit]:
    return [Limit("claude", settings.claude_calls)]


def download_limits(flag: Flag, settings: Settings) -> list[Limit]:
    host, most = host_limit(flag.host or "", parse_delays(settings.host_delays))
    own = Limit(f"host {host}", most)
    # A paced host mostly waits, and takes nothing from the others.
    return [own] if most == 1 else [own, NETWORK]
