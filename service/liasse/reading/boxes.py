"""From places on a page, in its own units, to the boxes that are saved."""

import struct
from collections.abc import Sequence
from itertools import starmap

import msgspec
import numpy as np
from numpy.typing import NDArray

from liasse.models.page import Box
from liasse.reading.runs import Sides

_STEPS = 1e5
_SIDES = struct.Struct("4d")


def as_array(sides: Sequence[Sides]) -> NDArray[np.float64]:
    """One row for each. This is far quicker than `np.array`."""
    return np.frombuffer(b"".join(starmap(_SIDES.pack, sides))).reshape(-1, 4)


def boxes_within(size: tuple[float, float], sides: Sequence[Sides]) -> list[Box]:
    wholes = np.array(size * 2)
    shares = as_array(sides).clip(0, wholes) // (wholes / _STEPS) / _STEPS
    return msgspec.convert(list(_SIDES.iter_unpack(shares.tobytes())), list[Box])
