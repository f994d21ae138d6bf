"""Measure the values inside the networks, so that they can count in 8-bit integers.

Run it again when the weights change, on scans and photos other than those that measure accuracy.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import openvino
from PIL import Image, ImageOps

from benchmarks.harness import documents_in
from liasse.reading.ocr import graphs, networks, neural
from liasse.reading.ocr.detection import find_strips
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.quantisation import Statistics, costly_convolutions
from liasse.reading.ocr.strips import Strip

_LINES_A_PAGE = 4
_LIGHT_ON_DARK = 0.1
_PATCH = 256
# As thick as a strip is where the detector looks at it.
_STRIP_PIXELS = 6


def save_calibration(name: str, model: Any, samples: list[Pixels]) -> None:
    calibration = json.loads(networks.CALIBRATION.read_text()) | {name: _statistics(model, samples)}
    networks.CALIBRATION.write_text(json.dumps(calibration, separators=(",", ":")) + "\n")


def _statistics(model: Any, samples: list[Pixels]) -> list[Statistics]:
    inputs = [node.input_value(0) for node in costly_convolutions(model)]
    exposed = openvino.Model(inputs, model.get_parameters())
    run = openvino.Core().compile_model(exposed, "CPU", networks.OPTIONS)
    seen = [
        [(each.min(), each.max(), each.mean((0, 2, 3))) for each in answers.to_tuple()]
        for answers in (run([networks.as_input(sample)]) for sample in samples)
    ]
    return [
        Statistics(
            lowest=_short(min(0, *lows)),
            highest=_short(max(highs)),
            means=[_short(mean) for mean in np.mean(means, axis=0)],
        )
        for lows, highs, means in (zip(*layer, strict=True) for layer in zip(*seen, strict=True))
    ]


def _short(value: float) -> float:
    return round(float(value), 3)


def _pages(folders: list[Path], chance: random.Random) -> Iterator[Pixels]:
    for path in (path for folder in folders for path in documents_in(folder)):
        if path.suffix in {".jpg", ".png"}:
            page = np.asarray(ImageOps.exif_transpose(Image.open(path)).convert("L"))
            yield 255 - page if chance.random() < _LIGHT_ON_DARK else page


def _patch_around(page: Pixels, strip: Strip) -> Pixels:
    side = round(_PATCH * strip.thickness / _STRIP_PIXELS)
    patch = cv2.getRectSubPix(page, (side, side), strip.path.mean(0).tolist())
    return cv2.resize(patch, (_PATCH, _PATCH), interpolation=cv2.INTER_AREA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    chance = random.Random(0)
    patches, lines = [], []
    for page in _pages(parser.parse_args().folders, chance):
        strips = find_strips(page)
        strips = chance.sample(strips, min(_LINES_A_PAGE, len(strips)))
        patches += [_patch_around(page, strip) for strip in strips[:1]]
        for strip in strips:
            view = chance.choice([neural.QUICK, neural.CLOSE])
            cut = strip.cut(page, view.rows, height=view.height, fit=view.usual_width)
            lines.append(cut.pixels)
    save_calibration("detector", graphs.detector(), patches)
    save_calibration("recogniser", graphs.recogniser()[0], lines)


if __name__ == "__main__":
    main()
