"""The value of one field, where the text gives it, and how far it can be trusted."""

from typing import NamedTuple

from liasse.models.fields import Reason

Span = tuple[int, int]

_SURE_FROM = 0.97


class TextField(NamedTuple):
    value: str
    span: Span
    confidence: float = 0
    """The chance that it is right."""
    reasons: tuple[Reason, ...] = ()
    alternatives: tuple["TextField", ...] = ()
    """The runners-up, the likeliest first."""

    @property
    def is_sure(self) -> bool:
        return bool(self.reasons) and self.confidence >= _SURE_FROM
