"""From places on a page, in its own units, to the boxes that are saved."""

from collections.abc import Sequence
from itertools import chain

import msgspec
import numpy as np
from numpy.typing import NDArray

from liasse.models.page import Box
from liasse.reading.runs import Sides

_STEPS = 1e5


def as_array(sides: Sequence[Sides]) -> NDArray[np.float64]:
    """One row for each. This is twice as quick as `np.array`."""
    return np.fromiter(chain.from_iterable(sides), np.float64, 4 * len(sides)).reshape(-1, 4)


def boxes_within(size: tuple[float, float], sides: Sequence[Sides]) -> list[Box]:
    wholes = np.array(size * 2)
    shares = as_array(sides).clip(0, wholes) // (wholes / _STEPS) / _STEPS
    return msgspec.convert(shares.tolist(), list[Box])
