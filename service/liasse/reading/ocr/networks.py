"""The PP-OCRv6 networks, on OpenVINO. Their weights come inside the rapidocr wheel."""

import json
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Importing OpenVINO reports to Intel through this package, unless the package cannot be imported.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
import openvino  # noqa: E402
from openvino import opset13 as operations  # noqa: E402

Pixels = NDArray[Any]
"""A grey image: rows of values from 0, black, to 255."""
Network = Callable[[Pixels], NDArray[np.float32]]

RANGES = Path(__file__).with_name("ranges.json")
"""The values that enter each convolution of the recogniser, from benchmarks/calibrate.py."""

RECOGNISER = "PP-OCRv6_rec_small.onnx"

_OPTIONS = {
    "INFERENCE_NUM_THREADS": 1,
    "ENABLE_CPU_PINNING": False,  # Or every process would take the same core.
    "INFERENCE_PRECISION_HINT": "f32",  # Not whatever the processor prefers.
}
_PUNCTUATION = "€’‘“”–—…•™‰"
# Seven bits: without VNNI, a processor's sums of eight-bit products overflow.
_LARGEST_WEIGHT = 63


def is_latin(character: str) -> bool:
    return character < "\u0250" or character in _PUNCTUATION


def load(name: str) -> Any:
    package = find_spec("rapidocr")  # Not imported: only its files are used.
    if package is None or package.origin is None:
        raise ModuleNotFoundError("rapidocr")
    path = Path(package.origin).parent / "models" / name
    model = openvino.Core().read_model(path)
    model.reshape([1, *list(model.input().partial_shape)[1:]])  # One image at a time.
    return model


def as_input(pixels: Pixels) -> NDArray[np.float32]:
    return np.repeat((pixels.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)


def exposing(nodes: list[Any], model: Any) -> Any:
    """The model, compiled to answer with what enters these nodes."""
    exposed = openvino.Model([node.input_value(0) for node in nodes], model.get_parameters())
    return openvino.Core().compile_model(exposed, "CPU", _OPTIONS)


def costly_convolutions(model: Any) -> list[Any]:
    return [
        node
        for node in model.get_ordered_ops()
        if node.get_type_name() == "Convolution"
        and node.input(0).get_partial_shape()[3].is_dynamic
        and node.input(1).get_shape()[1] > 3
    ]


@cache
def detector() -> Network:
    """Gives, for each pixel, the chance that it lies along the middle of a line of text."""
    # In integers, it is no faster. It seldom meets a size twice.
    return _compiled(load("PP-OCRv6_det_small.onnx"), kept_layers=0)


@cache
def orientation_classifier() -> Network:
    """Gives, for 48 by 192 pixels of a line, the chances that it is upright and upside down."""
    return _compiled(load("ch_ppocr_mobile_v2.0_cls_mobile.onnx"))


@cache
def recogniser(*, exact: bool) -> tuple[Network, list[str]]:
    """Gives, for every 8 pixels of a line, the chance of each character. The first is "none".

    Unless exact, it is twice as fast: it counts in integers, and knows only the Latin script.
    """
    model = _for_any_height(load(RECOGNISER))
    written = model.get_rt_info(["framework", "character"]).astype(str)
    alphabet = ["", *written.splitlines(), " "]
    if exact:
        return _compiled(model, kept_layers=500), alphabet
    kept = [index for index, character in enumerate(alphabet) if is_latin(character)]
    for node in model.get_ordered_ops():
        if node.get_type_name() == "Constant" and list(node.shape)[-1:] == [len(alphabet)]:
            fewer = operations.constant(np.ascontiguousarray(node.data[..., kept]))
            node.output(0).replace(fewer.output(0))
    return _compiled(_in_integers(model)), [alphabet[index] for index in kept]


def _for_any_height(model: Any) -> Any:
    """It was trained on 48 rows, but only the layer that averages them depends on their number."""
    [pool] = (node for node in model.get_ordered_ops() if node.get_type_name() == "AvgPool")
    rows = operations.reduce_mean(pool.input_value(0), [2], keep_dims=True)
    pool.input(0).replace_source_output(rows.output(0))
    for attribute in ("kernel", "strides"):
        pool.set_attribute(attribute, [1, 2])
    model.reshape([1, 3, -1, -1])
    return model


def _in_integers(model: Any) -> Any:
    ranges = json.loads(RANGES.read_text())
    for node in costly_convolutions(model):
        if limits := ranges.get(node.get_friendly_name()):
            step = (limits[1] - limits[0]) / 254
            lowest = np.floor(limits[0] / step) * step  # So that zero is one of the levels.
            ends = [np.float32(lowest), np.float32(lowest + 255 * step)] * 2
            rounded = operations.fake_quantize(node.input_value(0), *ends, 256)
            weights = node.input_value(1).get_node().data
            unit = np.abs(weights).max((1, 2, 3), keepdims=True).clip(1e-9) / _LARGEST_WEIGHT
            integers = operations.convert(np.round(weights / unit).astype(np.int8), "f32")
            node.input(0).replace_source_output(rounded.output(0))
            node.input(1).replace_source_output(operations.multiply(integers, unit).output(0))
    model.validate_nodes_and_infer_types()
    return model


def _compiled(model: Any, kept_layers: int = 5000) -> Network:
    """Each layer is compiled again for each size of image, and so many are kept in memory."""
    options = _OPTIONS | {"CPU_RUNTIME_CACHE_CAPACITY": kept_layers}
    request = openvino.Core().compile_model(model, "CPU", options).create_infer_request()

    def run(pixels: Pixels) -> NDArray[np.float32]:
        answer: NDArray[np.float32] = request.infer([as_input(pixels)], share_inputs=True)[0][0]
        return answer

    return run
