"""The recogniser with its perceptrons halved, taught by the whole one to read clean Latin print.

They are most of its cost. benchmarks/distilling makes their weights.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from openvino import opset13 as operations

from liasse.reading.ocr import graphs

WEIGHTS = Path(__file__).with_name("distilled.npz")


class Perceptron(NamedTuple):
    """Two layers that mix the channels."""

    first_layer: Any
    result: Any

    @property
    def source(self) -> Any:
        return self.first_layer.input_value(0)


def perceptrons_of(model: Any) -> list[Perceptron]:
    """All but the last, which is kept whole: nothing after it could make up for its errors."""
    return list(map(_perceptron_around, graphs.layers(model, "Erf")[:-1]))


def _perceptron_around(activation: Any) -> Perceptron:
    first = second = activation
    while first.get_type_name() != "Convolution":
        first = first.input_value(0).get_node()
    while second.get_type_name() != "Convolution":
        second = graphs.reader_of(second)
    return Perceptron(first, graphs.reader_of(second).output(0))


def recogniser() -> Any:
    """It has the whole one's alphabet."""
    model, _ = graphs.recogniser()
    with np.load(WEIGHTS) as saved:

        def layer(values: Any, name: str) -> Any:
            biases = saved[f"{name}.bias"].astype(np.float32)
            return graphs.pointwise(values, saved[f"{name}.weight"], biases)

        for index, place in enumerate(perceptrons_of(model)):
            hidden = operations.relu(layer(place.source, f"{index}.first"))
            place.result.replace(layer(hidden, f"{index}.second").output(0))
    model.validate_nodes_and_infer_types()
    return model
