"""The value of one field, and where the text gives it."""

from typing import NamedTuple

Span = tuple[int, int]


class TextField(NamedTuple):
    value: str
    span: Span
