"""The PP-OCRv6 networks of the rapidocr wheel, rearranged to give the same answers for less."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import openvino
from numpy.typing import NDArray
from openvino import opset13 as operations

DETECTOR_BLOCK = 4
"""The detector's channels are the pixels of a square block with this side."""


class Alphabet(NamedTuple):
    """The recogniser's last layer, with a column for each character. The first is "none"."""

    characters: list[str]
    weights: NDArray[np.float32]
    biases: NDArray[np.float32]


def orientation_classifier() -> Any:
    return load("ch_ppocr_mobile_v2.0_cls_mobile.onnx")


def detector() -> Any:
    """Its two enlarging layers become plain ones, several times faster, and it gives logits."""
    model = load("PP-OCRv6_det_small.onnx")
    first, second = layers(model, "ConvolutionBackpropData")
    # Each makes four pixels of one. These become channels: by row, then by column.
    inner = weights_of(first).transpose(2, 3, 1, 0).reshape(-1, len(weights_of(first)))
    outer = np.einsum("ac,bd,kef->aebfcdk", np.eye(2), np.eye(2), weights_of(second)[:, 0])
    hidden = operations.relu(pointwise(first.input_value(0), inner, np.tile(biases_of(first), 4)))
    logits = pointwise(hidden, outer.reshape(DETECTOR_BLOCK**2, -1), biases_of(second))
    return openvino.Model([logits], model.get_parameters())


def recogniser() -> tuple[Any, Alphabet]:
    """For any height, and without its last layer, most of which serves only Chinese."""
    model = load("PP-OCRv6_rec_small.onnx")
    _pool_before_projecting(model)
    model.reshape([1, 1, -1, -1])
    last = layers(model, "MatMul")[-1]
    written = model.get_rt_info(["framework", "character"]).astype(str)
    alphabet = Alphabet(["", *written.splitlines(), " "], weights_of(last), biases_of(last))
    return openvino.Model([last.input_value(0)], model.get_parameters()), alphabet


def load(name: str) -> Any:
    """For one grey image at a time."""
    package = find_spec("rapidocr")  # Not imported: only its files are used.
    if package is None or package.origin is None:
        raise ModuleNotFoundError("rapidocr")
    model = openvino.Core().read_model(Path(package.origin).parent / "models" / name)
    for identity in layers(model, "Identity"):
        identity.output(0).replace(identity.input_value(0))
    first = layers(model, "Convolution")[0]
    grey = operations.constant(weights_of(first).sum(1, keepdims=True))
    first.input(1).replace_source_output(grey.output(0))
    [image] = model.get_parameters()
    image.set_partial_shape(openvino.PartialShape([1, 1, *list(image.partial_shape)[2:]]))
    model.validate_nodes_and_infer_types()
    return model


def _pool_before_projecting(model: Any) -> None:
    """The last block ends in a sum, so its terms can be averaged first, over any number of rows."""
    [pool] = layers(model, "AvgPool")
    total = pool.input_value(0).get_node()
    projection = total.input_value(1).get_node().input_value(0).get_node()
    for term in (total.input(0), projection.input(0)):
        row = operations.reduce_mean(term.get_source_output(), [2], keep_dims=True)
        halved = operations.avg_pool(row, [1, 2], [0, 0], [0, 0], [1, 2], exclude_pad=True)
        term.replace_source_output(halved.output(0))
    pool.output(0).replace(total.output(0))


def layers(model: Any, kind: str) -> list[Any]:
    return [node for node in model.get_ordered_ops() if node.get_type_name() == kind]


def weights_of(layer: Any) -> NDArray[np.float32]:
    return np.array(layer.input_value(1).get_node().data)


def biases_of(layer: Any) -> NDArray[np.float32]:
    return weights_of(reader_of(layer)).ravel()


def reader_of(layer: Any) -> Any:
    [reader] = layer.output(0).get_target_inputs()
    return reader.get_node()


def pointwise(values: Any, weights: NDArray[Any], biases: NDArray[Any]) -> Any:
    kernel = np.ascontiguousarray(weights[..., None, None], np.float32)
    product = operations.convolution(values, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
    return operations.add(product, biases.reshape(1, -1, 1, 1))
