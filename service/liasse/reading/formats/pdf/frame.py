"""From a page's own coordinates to points from the top left of the page as it is shown."""

import pypdfium2 as pdfium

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

    def shows(self, sides: Sides) -> bool:
        return sides[2] > 0 and sides[3] > 0 and sides[0] < self.size[0] and sides[1] < self.size[1]

    def margins_around(self, regions: list[Sides], padding: float) -> tuple[float, ...]:
        """What a rendering crops to keep only these: left, bottom, right and top."""
        width, height = self.size
        left, top, right, bottom = sides_around(regions)
        margins = left, height - bottom, width - right, top
        return tuple(max(0, margin - padding) for margin in margins)
