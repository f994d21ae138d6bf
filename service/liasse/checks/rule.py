"""What a check declares, what it finds, and when that counts as settled."""

import hashlib
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal

from liasse.filed_paper import FiledPaper
from liasse.locales import Language
from liasse.models.checks import CheckDetails, Dismissal


@dataclass(frozen=True)
class Alarm:
    papers: list[FiledPaper]
    details: CheckDetails = field(default_factory=CheckDetails)
    marked: Collection[FiledPaper] = ()
    """Those at fault, if not all are."""
    facts: Collection[str] = ()
    """What a person accepts by settling it; a new one raises it again. By default, its papers."""
    subject: str = ""
    """Tells it from another alarm with the same facts."""
    message: str = "message"
    """Which of its check's messages tells it."""
    blanks: Callable[[Language], dict[str, str]] | None = None
    """What its message needs beside the details, in a language."""


@dataclass(frozen=True)
class CheckRule:
    code: str
    """Also the key of its `title` and `message` in `locales/`."""
    position: int
    """In lists: the most urgent first."""
    find: Callable[[list[FiledPaper], date], Iterable[Alarm]]
    """Given the papers in order of arrival, and today's date."""
    compared_fields: tuple[str, ...] = ()
    """Those that the page shows side by side."""
    severity: Literal["warning", "danger"] = "warning"
    spans_folders: bool = False
    """It is given the papers of all the client's folders."""

    def settled_among(self, facts: Collection[str], papers: Iterable[FiledPaper]) -> set[str]:
        """The facts of an earlier, smaller alarm on these papers that a person has settled."""
        by_digest = {_digest(fact): fact for fact in facts}
        accepted = (
            {by_digest[digest] for digest in each.facts if digest in by_digest}
            for paper in papers
            for each in paper.dismissals
            if each.code == self.code
        )
        return max((each for each in accepted if len(each) > 1), key=len, default=set())


@dataclass(frozen=True)
class Finding:
    """An alarm, with the rule that raised it."""

    rule: CheckRule
    alarm: Alarm

    @cached_property
    def facts(self) -> list[str]:
        alarm = self.alarm
        facts = alarm.facts or [f"{each.key} {alarm.details.to_json()!r}" for each in alarm.papers]
        return sorted(set(map(_digest, facts)))

    @cached_property
    def _fact_set(self) -> frozenset[str]:
        return frozenset(self.facts)

    @cached_property
    def id(self) -> str:
        """It changes with the facts, so that nobody settles one that they have not seen."""
        return _digest(" ".join([self.rule.code, self.alarm.subject, *self.facts]))

    @cached_property
    def marked(self) -> frozenset[FiledPaper]:
        return frozenset(self.alarm.marked or self.alarm.papers)

    @cached_property
    def dismissal(self) -> Dismissal | None:
        kept = (each for paper in self.alarm.papers for each in paper.dismissals)
        return max(filter(self.is_settled_by, kept), key=lambda each: each.timestamp, default=None)

    def is_settled_by(self, dismissal: Dismissal) -> bool:
        return dismissal.code == self.rule.code and self._fact_set.issubset(dismissal.facts)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
