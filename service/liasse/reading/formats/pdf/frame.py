"""From a page's own coordinates to points from the top left of the page as it is shown."""

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from liasse.reading.runs import Sides, sides_around


class Frame:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.size: tuple[float, float] = page.get_size()
        self.turn: complex = 1j ** (page.get_rotation() // 90)
        left, bottom, right, top = page.get_bbox()
        corners = complex(left, -top) * self.turn, complex(right, -bottom) * self.turn
        self._origin = complex(min(c.real for c in corners), min(c.imag for c in corners))

    def sides(self, left: float, bottom: float, right: float, top: float) -> Sides:
        if self.turn == 1:
            x, y = self._origin.real, self._origin.imag
            return left - x, -top - y, right - x, -bottom - y
        a = complex(left, -top) * self.turn - self._origin
        b = complex(right, -bottom) * self.turn - self._origin
        return min(a.real, b.real), min(a.imag, b.imag), max(a.real, b.real), max(a.imag, b.imag)

    def all_sides(self, boxes: NDArray[np.float64]) -> NDArray[np.float64]:
        """As `sides`, for each row."""
        corners = (boxes[:, ::2] - 1j * boxes[:, :0:-2]) * self.turn - self._origin
        a, b = np.ascontiguousarray(corners.T).view(np.float64).reshape(2, -1, 2)
        return np.hstack([np.minimum(a, b), np.maximum(a, b)])

    def shows_each(self, sides: NDArray[np.float64]) -> NDArray[np.bool_]:
        left, top, right, bottom = sides.T
        return np.asarray((right > 0) & (bottom > 0) & (left < self.size[0]) & (top < self.size[1]))

    def shows(self, sides: Sides) -> bool:
        return sides[2] > 0 and sides[3] > 0 and sides[0] < self.size[0] and sides[1] < self.size[1]

    def margins_around(self, regions: list[Sides], padding: float) -> tuple[float, ...]:
        """What a rendering crops to keep only these: left, bottom, right and top."""
        width, height = self.size
        left, top, right, bottom = sides_around(regions)
        margins = left, height - bottom, width - right, top
        return tuple(max(0, margin - padding) for margin in margins)
