"""The value of one field, where the text gives it, and how far it can be trusted."""

from typing import NamedTuple

from liasse.extraction.transcript import Transcript
from liasse.models.fields import Reason

Span = tuple[int, int]

_SURE_FROM = 0.97
_PLAINLY_LABELLED = 0.98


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


def labelled_field(transcript: Transcript, value: str, span: Span) -> TextField:
    """A value that a fixed form labels, with no rival to weigh: it is as sure as it is legible."""
    confidence = min(_PLAINLY_LABELLED, transcript.confidence(*span))
    return TextField(value, span, confidence, ("labelled",))
