"""Measure the values inside the recogniser, so that it can count in 8-bit integers.

Run it again when the weights change. It looks only at invented text, made worse in various ways.
"""

import json
from collections.abc import Iterator

import cv2
import numpy as np

from liasse.reading.ocr import networks
from liasse.reading.ocr.networks import Pixels
from tests.support.documents import ENGLISH, FRENCH, picture

_FIGURES = "FACTURE N° 2031-77 du 04/11/2031\nTOTAL TTC : 1 980,65 € (TVA 20 %)"
_LINES = f"{FRENCH}\n{ENGLISH}\n{_FIGURES}".splitlines()


def _worn(lines: list[Pixels]) -> Iterator[Pixels]:
    random = np.random.default_rng(0)
    for line in lines:
        for ink, paper in ((0, 255), (60, 190), (170, 245), (240, 30)):
            blurred = cv2.GaussianBlur(line, (0, 0), random.uniform(0.2, 1.3))
            noise = random.normal(0, random.uniform(0, 6), line.shape)
            yield (ink + blurred / 255 * (paper - ink) + noise).clip(0, 255)


def _ranges(samples: list[Pixels]) -> dict[str, list[float]]:
    model = networks.load(networks.RECOGNISER)
    nodes = networks.costly_convolutions(model)
    names = [node.get_friendly_name() for node in nodes]
    run = networks.exposing(nodes, model)
    answers = (run([networks.as_input(sample)]) for sample in _worn(samples))
    ends = np.array([[(a[i].min(), a[i].max()) for i in range(len(names))] for a in answers], float)
    return {
        name: [round(min(0, low), 3), round(high, 3)]
        for name, low, high in zip(names, ends[..., 0].min(0), ends[..., 1].max(0), strict=True)
    }


def main() -> None:
    lines = [np.asarray(picture(line, (900, 160), 38))[56:104, 50:] for line in _LINES]
    networks.RANGES.write_text(json.dumps(_ranges(lines)) + "\n")


if __name__ == "__main__":
    main()
