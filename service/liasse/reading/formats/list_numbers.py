"""The numbers of articles and list items, which a file leaves its program to count."""

from collections.abc import Callable

_ROMAN = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"),
        strict=True,
    )
)
_LARGEST_IN_LETTERS = 3999


def written(number: int, style: str) -> str:
    """`style` is how 1 is written: 1, 01, a, A, i or I."""
    if style not in {"a", "A", "i", "I"} or not 0 < number <= _LARGEST_IN_LETTERS:
        return str(number).zfill(len(style) if style == "01" else 1)
    letters = ""
    if style in "aA":
        letters = chr(ord("A") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        for value, numeral in _ROMAN.items():
            count, number = divmod(number, value)
            letters += numeral * count
    return letters.lower() if style.islower() else letters


class ListCounter:
    """Levels start at 0. An item starts the levels under it afresh."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def next_item(
        self, level: int, start_of: Callable[[int], int], restart_at: int | None = None
    ) -> list[int]:
        """The numbers of the item and of those that it lies under, from the top."""
        own = self._counts[level] + 1 if level in self._counts else start_of(level)
        self._counts = {each: self._counts.get(each, start_of(each)) for each in range(level)}
        self._counts[level] = own if restart_at is None else restart_at
        return list(self._counts.values())
