"""The networks, compiled by OpenVINO for this processor."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import openvino
from numpy.typing import NDArray

from liasse.reading.ocr import distilled, graphs
from liasse.reading.ocr.quantisation import quantise

Pixels = NDArray[Any]
"""A grey image: rows of values from 0, black, to 255."""
Network = Callable[[Pixels], NDArray[np.float32]]

CALIBRATION = Path(__file__).with_name("calibration.json")
"""The values that enter each costly convolution, from benchmarks/calibrate.py."""

OPTIONS = {
    "INFERENCE_NUM_THREADS": 1,
    "ENABLE_CPU_PINNING": False,  # Or every process would take the same core.
    "INFERENCE_PRECISION_HINT": "f32",  # Not whatever the processor prefers.
}


def as_input(pixels: Pixels) -> NDArray[np.float32]:
    return (pixels.astype(np.float32) / 127.5 - 1)[None, None]


@cache
def detector() -> Network:
    """Gives, for each pixel, the chance that it lies along the middle of a line of text."""
    # It seldom meets a size twice.
    run = compiled(_in_integers(graphs.detector(), "detector"), kept_layers=0)
    side = graphs.DETECTOR_BLOCK

    def probabilities(pixels: Pixels) -> NDArray[np.float32]:
        blocks = run(pixels).reshape(side, side, -1, pixels.shape[1] // side)
        logits = blocks.transpose(2, 0, 3, 1).reshape(pixels.shape)
        return np.asarray((1 + np.tanh(logits / 2)) / 2)

    return probabilities


@cache
def orientation_classifier() -> Network:
    """Gives, for 48 by 192 pixels of a line, the chances that it is upright and upside down."""
    return compiled(graphs.orientation_classifier())


@cache
def recogniser() -> tuple[Network, graphs.Alphabet]:
    """Gives a column of features for every 8 pixels of a line. The alphabet chooses from them."""
    model, alphabet = graphs.recogniser()
    return compiled(_in_integers(model, "recogniser")), alphabet


@cache
def distilled_recogniser() -> Network:
    """Gives the same features for clean Latin print, in two thirds of the time."""
    return compiled(_in_integers(distilled.recogniser(), "distilled"))


def _in_integers(model: Any, name: str) -> Any:
    quantise(model, json.loads(CALIBRATION.read_text())[name])
    return model


def compiled(model: Any, kept_layers: int = 5000) -> Network:
    """Each layer is compiled again for each size of image, and so many are kept in memory."""
    options = OPTIONS | {"CPU_RUNTIME_CACHE_CAPACITY": kept_layers}
    request = openvino.Core().compile_model(model, "CPU", options).create_infer_request()

    def run(pixels: Pixels) -> NDArray[np.float32]:
        answer: NDArray[np.float32] = request.infer([as_input(pixels)], share_inputs=True)[0][0]
        return answer

    return run
