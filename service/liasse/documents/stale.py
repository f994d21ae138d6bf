"""Refusing a change to what is no longer as the person saw it, and saying who changed it."""

from collections.abc import Iterator, Mapping, Sequence

from liasse.errors import LiasseError
from liasse.locales import Language, label
from liasse.locales.formatting import value_text
from liasse.models.base import Model
from liasse.models.corrections import Change
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.papers import (
    ROW_NAMES,
    SALE_ROW_NAMES,
    LineItem,
    ResultPaper,
    TaxLine,
    Transaction,
)
from liasse.models.problems import Problem
from liasse.models.sale import Party, Report

_ROWS = (*ROW_NAMES, *SALE_ROW_NAMES)


class SeenValue(Model):
    value: str


class SeenPaper(Model):
    """A paper as a result gave it, or any of these keys of it. Its others are ignored."""

    pages: list[int] | None = None
    type: str | None = None
    fields: dict[str, SeenValue] | None = None
    """One that is left out was not there, which matters if it is corrected or approved."""
    lines: list[LineItem] | None = None
    taxes: list[TaxLine] | None = None
    transactions: list[Transaction] | None = None
    parties: list[Party] | None = None
    parcels: list[str] | None = None
    reports: list[Report] | None = None


class StaleError(LiasseError):
    """`name` is as in the log. `now` is its value, unless it is a kind of row."""

    def __init__(self, name: str, now: str = "", change: Change | None = None) -> None:
        self._name, self._now, self._user = name, now, change and change.user
        what = name if name == "starts" else "rows" if name in _ROWS else "value"
        what = "cleared" if what == "value" and not now else what
        super().__init__(f"conflict.stale-{what}{'-by' if self._user else ''}")

    def problem(self, lang: Language = "en") -> Problem:
        name = label("rows" if self._name in _ROWS else "field", self._name, lang)
        is_type = self._name == DOCUMENT_TYPE
        now = label("type", f"{self._now}.title", lang) if is_type else value_text(self._now, lang)
        return LiasseError(self.key, name=name, now=now, user=self._user).problem(lang)


def require_as_seen(
    seen: SeenPaper,
    paper: ResultPaper,
    log: Sequence[Change],
    typed: Mapping[str, str | None],
    *,
    approves: bool,
) -> None:
    for name, was, now in _differences(seen, paper, typed, approves):
        change = _latest(log, name, paper.first_page)
        if name in _ROWS:
            raise StaleError(name, change=change)
        # A lesson or a new reading may have changed it since, and they are nobody's doing.
        is_cause = change and (change.new == now or (change.new is None and change.old == was))
        raise StaleError(name, now, change if is_cause else None)


def require_untouched(paper: ResultPaper, later: Sequence[Change]) -> None:
    """That none of these changes is to it."""
    for change in later:
        if change.field == "starts" or change.first_page == paper.first_page:
            raise LiasseError("conflict.paper-changed")


def moved_boundaries(starts: list[int], log: Sequence[Change]) -> StaleError:
    change = _latest(log, "starts", None)
    is_cause = change and change.new in (None, starts)
    return StaleError("starts", ", ".join(map(str, starts)), change if is_cause else None)


def _differences(
    seen: SeenPaper, paper: ResultPaper, typed: Mapping[str, str | None], approves: bool
) -> Iterator[tuple[str, str, str]]:
    """Each name, with what was seen and what stands now. To type what stands undoes nothing."""
    if seen.type and paper.type not in (seen.type, typed.get(DOCUMENT_TYPE)):
        yield DOCUMENT_TYPE, seen.type, paper.type
    if seen.fields is not None:
        for name in dict.fromkeys([*typed, *seen.fields, *(paper.fields if approves else ())]):
            was, now = seen.fields[name].value if name in seen.fields else "", paper.value(name)
            if now not in (was, typed.get(name)):
                yield name, was, now
    for name in _ROWS:
        if getattr(seen, name) not in (None, getattr(paper, name)):
            yield name, "", ""


def _latest(log: Sequence[Change], name: str, first_page: int | None) -> Change | None:
    changes = (each for each in reversed(log) if each.field == name)
    return next((each for each in changes if each.first_page in {None, first_page}), None)
