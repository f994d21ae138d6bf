"""The trades that issue invoices and tickets, and how each one bills."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    weight: float
    lines: tuple[int, int] = (1, 6)
    prices: tuple[float, float] = (8, 1500)
    most: int = 12  # The largest usual quantity.
    # The rest are probabilities.
    gross: float = 0.05  # Prices include tax.
    exempt: float = 0.04
    deposit: float = 0.12
    balance: float = 0.02  # An earlier balance is brought forward.
    paid: float = 0.08
    shipping: float = 0.0
    summary: float = 0.03  # The totals come before the lines.
    private: float = 0.2  # The buyer is a person.
    measured: float = 0.15  # Quantities have decimals.


INVOICES = {
    "services": Family(17, measured=0.3),
    "goods": Family(13, (1, 10), (2, 600), 20, shipping=0.4, measured=0),
    "wholesale": Family(8, (7, 48), (0.6, 60), 48, shipping=0.25, private=0),
    "software": Family(7, (1, 3), (4, 200), 8, exempt=0.3, deposit=0, paid=0.4, measured=0),
    "energy": Family(5, (3, 6), (0.02, 0.4), 4000, exempt=0, balance=0.3, summary=0.85),
    "water": Family(2, (3, 7), (0.1, 3), 180, exempt=0, balance=0.3, summary=0.85),
    "telecom": Family(5, (1, 6), (1, 60), 1, 0.4, 0, deposit=0, balance=0.3, summary=0.8),
    "marketplace": Family(5, (1, 4), (4, 250), 3, 0.7, deposit=0, paid=0.2, shipping=0.5),
    "hotel": Family(4, (1, 6), (9, 190), 4, 0.85, 0, deposit=0.25, paid=0.5, measured=0),
    "tradesman": Family(7, (2, 12), (12, 900), 30, deposit=0.5, private=0.6, measured=0.4),
    "lawyer": Family(3, (2, 5), (90, 900), 9, exempt=0, deposit=0.5, measured=0.4),
    "freelance": Family(6, (1, 4), (25, 700), 15, exempt=1),
    "reverse-charge": Family(3, exempt=1, private=0),
    "rent": Family(2, (2, 2), (300, 1400), 1, exempt=1, deposit=0, paid=0, private=0.9),
}
TICKETS = {
    "supermarket": Family(8, (2, 22), (0.5, 14), 4, measured=0),
    "shop": Family(5, (1, 7), (1, 70), 4, measured=0),
    "restaurant": Family(9, (1, 10), (2, 32), 4, measured=0),
    "fuel": Family(2, (1, 1), (1.4, 2.2), 70, measured=1),
    "toll": Family(1, (1, 1), (1.5, 45), 1),
    "parking": Family(1, (1, 1), (1.5, 45), 1),
    "taxi": Family(1, (1, 1), (8, 90), 1),
    "card-slip": Family(1.5, (1, 1), (4, 180), 1),
}
