"""Which flags a worker takes next. Each resource has its own room, so none waits on another."""

import logging
import time
from collections import Counter
from collections.abc import Callable

from liasse.intake.rate_limit import host_limit
from liasse.settings import Settings, parse_delays
from liasse.store.backlog import Backlog
from liasse.store.claims import Claim
from liasse.store.paths import DataDir, Document
from liasse.store.records import Flag

log = logging.getLogger(__name__)

# Beyond one a process: room for short documents to pass long ones.
_SPARE_READS = 4
_DOWNLOADS = 600
_WEBHOOKS = 4
_PASS_OVER_SECONDS = 0.9
# Jobs start only once they are handed over, so the first do not wait for the last.
_AT_ONE_GO = 150


class Lanes:
    def __init__(self, data: DataDir, settings: Settings, takes: Callable[[Flag], bool]) -> None:
        self._takes = takes
        self._backlog = Backlog(data)
        self._settings = settings
        self._delays = parse_delays(settings.host_delays)
        self._passed_over: dict[Document, float] = {}

    def _rooms(self, flag: Flag, *, has_left_host: bool = False) -> list[tuple[str, int]]:
        match flag.kind:
            case "critique" | "analysis":
                return [("claude", self._settings.claude_calls)]
            case "webhook":
                return [("webhook", _WEBHOOKS)]
            case "fetch" if has_left_host:
                return [("network", _DOWNLOADS)]
            case "fetch" | "feed":
                name, most = host_limit(flag.host or "", self._delays)
                # A paced host mostly waits, and takes no room from the others.
                return [(f"host {name}", most), *([("network", _DOWNLOADS)] if most > 1 else [])]
        return [("pages", self._settings.workers + _SPARE_READS)]

    def claim_more(self, owned: list[Claim], allowed: float) -> list[Claim]:
        used = Counter(
            room
            for claim in owned
            for room, _ in self._rooms(claim.flag, has_left_host=claim.has_left_host)
        )
        now, claims = time.monotonic(), list[Claim]()
        self._passed_over = {
            each: until for each, until in self._passed_over.items() if until > now
        }
        for document, flag in self._in_fair_order(owned):
            if len(claims) >= min(allowed, _AT_ONE_GO):
                break
            rooms = self._rooms(flag)
            if all(used[room] < most for room, most in rooms) and (claim := self._take(document)):
                claims.append(claim)
                used.update(room for room, _ in rooms)
        return claims

    def _take(self, document: Document) -> Claim | None:
        try:
            if claim := Claim.take(document):
                return claim
        except OSError as error:
            log.error("job cannot be claimed %s: %s", document, error)
        self._passed_over[document] = time.monotonic() + _PASS_OVER_SECONDS
        return None

    def _in_fair_order(self, owned: list[Claim]) -> list[tuple[Document, Flag]]:
        """Oldest first within a folder, and folders in turn: one big batch holds up no other."""
        ours = {claim.document for claim in owned}
        taken = Counter((claim.flag.folder_hash, claim.flag.kind) for claim in owned)
        ranked = []
        for document, flag in self._backlog.scan():
            if document not in ours and document not in self._passed_over and self._takes(flag):
                ranked.append((taken[flag.folder_hash, flag.kind], document, flag))
                taken[flag.folder_hash, flag.kind] += 1
        return [(document, flag) for _, document, flag in sorted(ranked, key=lambda each: each[0])]
