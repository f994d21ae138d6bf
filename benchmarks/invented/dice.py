"""The throws that the generator makes again and again."""

import random
from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


class Dice(random.Random):
    def maybe(self, probability: float) -> bool:
        return self.random() < probability

    def one(self, *options: T) -> T:
        return self.choice(options)

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def some(self, options: Iterable[T], probability: float) -> list[T]:
        return [option for option in options if self.maybe(probability)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.random())

    def digits(self, count: int) -> str:
        return str(self.randrange(10 ** (count - 1), 10**count))

    def letters(self, count: int) -> str:
        return "".join(self.choices("ABCDEFGHJKLMNPRSTUVWXZ", k=count))
