"""Lines of print in many fonts, cut out as from a scan, with what the recogniser sees in them."""

import textwrap
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from benchmarks.invented.dice import Dice
from liasse.reading.ocr import alphabets, graphs, networks, neural
from liasse.reading.ocr.detection import find_strips
from liasse.reading.ocr.networks import Pixels

WIDTH = 256
_LINES, _LETTERS = 8, 56
_SHORTEST_TEXT = 600
_ACCENTED = "éèêëàâçîïôùûüœÉÈÀÇÊÔŒäöüßÄÖÜñáíóúãõìòåøæłśżčšžřğ"
_SIGNS = "€$£§%&@#°«»“”’–—…•/()[]*+=<>_;:!?"


class Sample(NamedTuple):
    pixels: Pixels
    features: NDArray[np.float32]


def texts_in(folders: list[Path]) -> list[list[str]]:
    """The words of each born-digital PDF."""
    texts = []
    for path in sorted(path for folder in folders for path in folder.glob("*.pdf")):
        with pypdfium2.PdfDocument(path) as document:
            text = " ".join(page.get_textpage().get_text_bounded() for page in document)
        texts += [list(filter(str.isprintable, text.split()))] * (len(text) >= _SHORTEST_TEXT)
    return texts


def samples_of(seed: int, fonts: list[Path], texts: list[list[str]]) -> list[Sample]:
    """Those of one invented paragraph."""
    dice, view = Dice(seed), neural.QUICK
    [words] = dice.choices(texts, [len(each) ** 0.5 for each in texts])
    page = _scanned(_printed(_paragraph(words, dice), dice.choice(fonts), dice), dice)
    samples = []
    for strip in find_strips(page):
        height = view.height * dice.uniform(0.93, 1.07)
        line = strip.cut(page, view.rows, height=height, fit=view.usual_width).pixels
        last = line.shape[1] - WIDTH
        for left in np.linspace(0, last, line.shape[1] // WIDTH).astype(int):
            pixels = line[:, left : left + WIDTH]
            samples.append(Sample(pixels, _teacher()(pixels)))
    return [each for each in samples if _is_legible(each)]


def _is_legible(sample: Sample) -> bool:
    choices = alphabets.choose(sample.features, in_any_script=False)
    chances = [each.probability for each in choices if each.character.strip()]
    return len(chances) >= 5 and fmean(chances) > 0.9


@cache
def _teacher() -> networks.Network:
    """In floating point."""
    return networks.compiled(graphs.recogniser()[0])


def _paragraph(words: list[str], dice: Dice) -> list[str]:
    start = dice.randrange(max(1, len(words) - 100))
    text = " ".join(_odd(word, dice) if dice.maybe(0.12) else word for word in words[start:][:100])
    return textwrap.wrap(text.upper() if dice.maybe(0.06) else text, _LETTERS)[:_LINES]


def _odd(word: str, dice: Dice) -> str:
    """A sign that is never met would be forgotten, and a name or a number cannot be guessed."""
    at = dice.randint(0, len(word))
    return dice.one(
        word[:at] + dice.choice(_ACCENTED) + word[at + 1 :],
        word[:at] + dice.choice(_ACCENTED[:14]) + word[at + 1 :],
        dice.one(word + dice.choice(_SIGNS), dice.choice(_SIGNS) + word),
        "".join(dice.shuffled(word)).title(),
        f"{dice.digits(dice.randint(1, 4))}{dice.choice(' ,./-')}{dice.randrange(1000):03}",
        dice.letters(dice.randint(1, 3)) + dice.digits(dice.randint(1, 5)),
    )


def _printed(lines: list[str], font: Path, dice: Dice) -> Pixels:
    size = dice.randint(24, 46)
    face, step = ImageFont.truetype(font, size), size * dice.uniform(1.05, 1.5)
    space = " " * dice.weighted({1: 3, 2: 1})
    lines = [line.replace(" ", space) for line in lines]
    width = round(max(map(face.getlength, lines))) + 2 * size
    image = Image.new("L", (width, round(step * len(lines)) + 2 * size), "white")
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((size, size + number * step), line, "black", face)
    return np.asarray(image.resize((round(width * dice.uniform(0.85, 1.12)), image.height)))


def _scanned(page: Pixels, dice: Dice) -> Pixels:
    """Blurred and grainy, and often in black and white, with strokes that break or thicken."""
    grain = np.random.default_rng(dice.getrandbits(32)).standard_normal(page.shape, np.float32)
    greys: Pixels = cv2.GaussianBlur(page.astype(np.float32), (0, 0), dice.uniform(0.4, 1.5))
    greys += cv2.GaussianBlur(grain, (0, 0), dice.uniform(0.8, 2)) * dice.uniform(0, 110)
    if dice.maybe(0.6):
        greys = 255 * (greys > dice.uniform(120, 195))
    return np.asarray(greys.clip(0, dice.uniform(225, 300)).clip(0, 255), np.uint8)
