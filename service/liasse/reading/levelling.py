"""Where things would lie were the page flat and level."""

import cmath
import math

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from liasse.reading.runs import Run

Points = NDArray[np.complex128]

# A stamp lies askew, and says nothing of how the page lies.
_ASKEW = math.radians(6)


def weighted_median(values: NDArray[np.float64], weights: NDArray[np.float64]) -> float:
    order = values.argsort()
    reached = weights[order].cumsum()
    return float(values[order[reached.searchsorted(reached[-1] / 2)]])


class Levelling(Struct, frozen=True):
    turn: complex
    centre: complex
    fan: float
    """In a photo the lines fan out: their slope changes from the top of the page to its foot."""

    @classmethod
    def of(cls, runs: list[Run], quarter_turn: complex) -> "Levelling":
        starts, ends = (np.array([[run.start, run.end] for run in runs]) * quarter_turn).T
        trust = np.abs(ends - starts) ** 1.5 + 1e-9
        slants = np.angle(ends - starts)
        usual = weighted_median(slants, trust)
        trust[np.abs(slants - usual) > _ASKEW] = 1e-9
        weights = trust**2
        level = cmath.rect(1, -(slants * weights).sum() / weights.sum())
        starts, ends = starts * level, ends * level
        centres = (starts + ends) / 2
        centre = complex(centres.real.mean(), (centres.imag * weights).sum() / weights.sum())
        depth = centres.imag - centre.imag
        damping = weights.mean() * (10 * runs[0].height) ** 2
        fan = (weights * depth * np.angle(ends - starts)).sum() / (
            ((trust * depth) ** 2).sum() + damping + 1e-9
        )
        return cls(quarter_turn * level, centre, float(fan))

    def __call__(self, points: Points) -> Points:
        turned = points * self.turn
        offsets = turned - self.centre
        return turned - 1j * self.fan * offsets.imag * offsets.real
