"""The pictures beside a page's own text. A logo comes back on every page and every invoice."""

import hashlib
from collections import OrderedDict

from PIL import Image

from liasse.reading.options import OcrOptions
from liasse.reading.scans import OcrResult, run_ocr

_MOST_REMEMBERED = 64
_read: OrderedDict[object, OcrResult] = OrderedDict()


def read_once(image: Image.Image, options: OcrOptions) -> OcrResult:
    """A process remembers the last that it has met, by their pixels."""
    key = hashlib.sha256(image.tobytes()).digest(), image.size, options
    _read[key] = found = _read.pop(key, None) or run_ocr(image, options)
    if len(_read) > _MOST_REMEMBERED:
        _read.popitem(last=False)
    return found
