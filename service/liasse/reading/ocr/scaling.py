"""Changing the size of a page's image."""

import cv2

from liasse.reading.ocr.networks import Pixels


def scaled(page: Pixels, scale: float) -> Pixels:
    width, height = (max(1, round(side * scale)) for side in page.shape[::-1])
    while page.shape[1] >= 2 * width and page.shape[0] >= 2 * height:
        # Halving is many times quicker than any other ratio.
        page = cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(page, (width, height), interpolation=method)
