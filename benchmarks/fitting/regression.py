"""Fits one question's weights: a softmax over its options, with a penalty on large weights."""

import random
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse

from benchmarks.fitting.recording import Example
from liasse.extraction.scoring import ANY_LAYOUT

# A feature that few layouts have could only learn those layouts by heart.
_FEWEST_LAYOUTS = 4
_PENALTY = 1.5
_PENALTY_BY_LAYOUT = 3
_SMALLEST_WEIGHT = 0.03


class Lesson(NamedTuple):
    example: Example
    layout: str
    """Of the sample that it comes from."""
    weight: float
    dropout: float
    """The chance that all features with some word are hidden, so that the others must do alone."""


class Regression:
    def __init__(self, lessons: list[Lesson]) -> None:
        self._lessons = lessons
        columns: dict[tuple[str, str], int] = {}
        indexes: list[int] = []
        amounts: list[float] = []
        ends, seen = [0], set()
        dice = random.Random(0)
        for example, layout, _, dropout in lessons:
            first = len(indexes)
            for option in _thinned(example.options, dropout, dice):
                for kind in {ANY_LAYOUT, example.layout}:
                    indexes += [columns.setdefault((kind, name), len(columns)) for name in option]
                    amounts += option.values() if isinstance(option, Mapping) else [1] * len(option)
                ends.append(len(indexes))
            seen |= {(layout, index) for index in set(indexes[first:])}
        layouts = Counter(index for _, index in seen)
        common = [index for index in range(len(columns)) if layouts[index] >= _FEWEST_LAYOUTS]
        names = list(columns)
        self._names = [names[index] for index in common]
        self._matrix = sparse.csr_array((np.array(amounts, float), indexes, ends))[:, common]
        self._sizes = np.array([len(each.example.right) for each in lessons])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._right = np.concatenate([each.example.right for each in lessons])
        self._penalties = np.array(
            [_PENALTY if kind == ANY_LAYOUT else _PENALTY_BY_LAYOUT for kind, _ in self._names]
        )

    def fit(self, without: frozenset[str] = frozenset()) -> dict[str, dict[str, float]]:
        """`without` are the layouts to keep aside."""
        counts = np.array([each.weight * (each.layout not in without) for each in self._lessons])
        start = np.zeros(len(self._names))
        found = optimize.minimize(
            self._loss,
            start,
            (counts,),
            "L-BFGS-B",
            jac=True,
            options={"maxiter": 150, "ftol": 1e-6},
        )
        weights: dict[str, dict[str, float]] = {}
        for (kind, name), weight in sorted(zip(self._names, found.x, strict=True)):
            if abs(weight) >= _SMALLEST_WEIGHT:
                weights.setdefault(kind, {})[name] = round(float(weight), 2)
        return weights

    def _loss(self, weights: Any, counts: Any) -> tuple[float, Any]:
        """Minus the log of the share that the right options get, and its gradient."""
        scores = self._matrix @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self._starts), self._sizes))
        right_odds = (odds + 1e-200) * self._right
        every, right = (np.add.reduceat(each, self._starts) for each in (odds, right_odds))
        loss = counts @ np.log(every / right) + self._penalties @ weights**2 / 2
        slopes = odds * np.repeat(counts / every, self._sizes)
        slopes -= right_odds * np.repeat(counts / right, self._sizes)
        return loss, self._matrix.T @ slopes + self._penalties * weights


def _thinned(options: list[Any], dropout: float, dice: random.Random) -> list[Any]:
    if not dropout:
        return options
    names = {name for option in options for name in option} - {"none"}
    words = {name: re.findall(r"[a-z-]{4,}", name) for name in names}
    unsaid = {word for word in sorted(set().union(*words.values())) if dice.random() < dropout}
    hidden = {name for name in names if unsaid.intersection(words[name])}
    return [[name for name in option if name not in hidden] for option in options]
