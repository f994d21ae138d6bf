"""Make the distilled recogniser's weights again. It needs PyTorch: `pip install torch`."""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.calibrate import save_calibration
from benchmarks.distilling.lines import samples_of, texts_in
from benchmarks.distilling.training import train
from liasse.reading.ocr import distilled

_SAMPLES_TO_CALIBRATE = 200


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.distilling", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="born-digital PDFs, for their words")
    parser.add_argument("--fonts", type=Path, required=True, help="a folder of text fonts")
    parser.add_argument("--paragraphs", type=int, default=750, help="how many to learn from")
    arguments = parser.parse_args()
    fonts, texts = sorted(arguments.fonts.rglob("*.[ot]tf")), texts_in(arguments.folders)
    with ProcessPoolExecutor() as pool:
        invent = partial(samples_of, fonts=fonts, texts=texts)
        paragraphs = pool.map(invent, range(arguments.paragraphs), chunksize=50)
        samples = [sample for paragraph in paragraphs for sample in paragraph]
    random.Random(0).shuffle(samples)
    np.savez(distilled.WEIGHTS, **train(samples))
    lines = [sample.pixels for sample in samples[:_SAMPLES_TO_CALIBRATE]]
    save_calibration("distilled", distilled.recogniser(), lines)


if __name__ == "__main__":
    main()
