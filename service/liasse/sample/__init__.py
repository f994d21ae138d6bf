"""An invented folder to try: the sale of a house, with something off in many of its papers."""

from liasse import clock
from liasse.sample.invoices import invoices
from liasse.sample.sale import sale


def papers() -> dict[str, bytes]:
    return sale(clock.today()) | invoices()
