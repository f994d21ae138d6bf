"""Making a network count in 8-bit integers, which is twice as fast."""

from typing import Any, TypedDict

import numpy as np
from openvino import opset13 as operations

# Seven bits: without VNNI, a processor's sums of eight-bit products overflow.
_LARGEST_WEIGHT = 63


class Statistics(TypedDict):
    """Of the values that enter one convolution."""

    lowest: float
    highest: float
    means: list[float]
    """One for each channel."""


def costly_convolutions(model: Any) -> list[Any]:
    return [
        node
        for node in model.get_ordered_ops()
        if node.get_type_name() == "Convolution"
        and node.input(0).get_partial_shape()[3].is_dynamic
        and node.input(1).get_shape()[1] > 3
    ]


def quantise(model: Any, calibration: list[Statistics]) -> None:
    for node, statistics in zip(costly_convolutions(model), calibration, strict=True):
        _round_input(node, statistics)
        _round_weights(node, statistics)
    model.validate_nodes_and_infer_types()


def _round_input(convolution: Any, statistics: Statistics) -> None:
    step = (statistics["highest"] - statistics["lowest"]) / 254
    lowest = np.floor(statistics["lowest"] / step) * step  # So that zero is one of the levels.
    ends = [np.float32(lowest), np.float32(lowest + 255 * step)] * 2
    rounded = operations.fake_quantize(convolution.input_value(0), *ends, 256)
    convolution.input(0).replace_source_output(rounded.output(0))


def _round_weights(convolution: Any, statistics: Statistics) -> None:
    """Most of the harm of rounding is a shift of the mean, which a bias takes back."""
    weights = convolution.input_value(1).get_node().data
    unit = np.abs(weights).max((1, 2, 3), keepdims=True).clip(1e-9) / _LARGEST_WEIGHT
    integers = np.round(weights / unit)
    shift = (weights - integers * unit).sum((2, 3)) @ np.array(statistics["means"], np.float32)
    rounded = operations.multiply(operations.convert(integers.astype(np.int8), "f32"), unit)
    convolution.input(1).replace_source_output(rounded.output(0))
    readers = convolution.output(0).get_target_inputs()
    corrected = operations.add(convolution, shift.reshape(1, -1, 1, 1))
    for reader in readers:
        reader.replace_source_output(corrected.output(0))
