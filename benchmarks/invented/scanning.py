"""Passes a PDF through an imagined office scanner."""

import io

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

from benchmarks.invented.dice import Dice


def scanned(content: bytes, seed: int) -> bytes:
    """The same pages as pictures alone, a little skewed, blurred, grainy and faded."""
    dice = Dice(f"scan {seed}")
    dpi = dice.randint(150, 200)
    with pypdfium2.PdfDocument(content) as document:
        pictures = [
            _worn(page.render(scale=dpi / 72, grayscale=True).to_pil().convert("L"), dice)
            for page in document
        ]
    output = io.BytesIO()
    pictures[0].save(
        output,
        "PDF",
        save_all=True,
        append_images=pictures[1:],
        resolution=dpi,
        quality=dice.randint(55, 85),
        creationDate=None,
        modDate=None,
    )
    return output.getvalue()


def _worn(picture: Image.Image, dice: Dice) -> Image.Image:
    picture = picture.rotate(dice.uniform(-1.3, 1.3), Image.Resampling.BICUBIC, fillcolor=255)
    picture = picture.filter(ImageFilter.GaussianBlur(dice.uniform(0.2, 0.85)))
    ink = 1 - np.asarray(picture, np.float32) / 255
    strength = np.linspace(dice.uniform(0.6, 1), dice.uniform(0.6, 1), picture.width)
    grain = np.random.default_rng(dice.getrandbits(32)).standard_normal(ink.shape, np.float32)
    greys = dice.uniform(228, 255) * (1 - ink * strength) + grain * dice.uniform(1, 7)
    return Image.fromarray(greys.clip(0, 255).astype(np.uint8))
