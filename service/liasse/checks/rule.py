"""What a check declares, and how its alarms are put into words."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from stdnum import iban

from liasse.locales import Language, label, translate
from liasse.locales.formatting import amount_text, date_text
from liasse.models.folder import Check, CheckDetails
from liasse.models.result import ResultSummary

_MOST_NAMED = 5


@dataclass(frozen=True)
class Alarm:
    results: list[ResultSummary]
    details: CheckDetails = field(default_factory=CheckDetails)


@dataclass(frozen=True)
class CheckRule:
    code: str
    """Also the key of its `title` and `message` in `locales/`."""
    position: int
    """In lists: the most urgent first."""
    find: Callable[[list[ResultSummary], date], Iterable[Alarm]]
    """Given a folder's results and today's date."""
    compared_fields: tuple[str, ...] = ()
    """Those that the page shows side by side."""
    severity: Literal["warning", "danger"] = "warning"

    def describe(self, alarm: Alarm, lang: Language) -> Check:
        values = {name: _in_words(value, lang) for name, value in alarm.details}
        for name in values.keys() & {"type", "field"}:
            values[name] = label("noun", values[name], lang)
        files = _in_words([result.file_name for result in alarm.results], lang)
        return Check(
            code=self.code,
            message=translate(f"check.{self.code}.message", lang, files=files, **values),
            file_hashes=[result.file_hash for result in alarm.results],
            details=alarm.details,
        )


def _in_words(value: object, lang: Language) -> str:
    if isinstance(value, list):
        named = ", ".join(_in_words(each, lang) for each in value[:_MOST_NAMED])
        return named + "…" if len(value) > _MOST_NAMED else named
    text = str(value)
    if iban.is_valid(text):
        return iban.format(text)
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date_text(text, lang)
    return amount_text(text, lang) if re.fullmatch(r"-?\d+\.\d\d", text) else text
