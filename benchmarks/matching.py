"""How matching grows with the number of bank lines and papers, which are invented."""

import random
import time
from datetime import date, timedelta
from statistics import median

from liasse.matching.labels import Label, name_words
from liasse.matching.matcher import match_lines
from liasse.matching.sides import BankLine, Payable

SIZES = (500, 5000)
RUNS = 9
PAPERS_A_SUPPLIER = 10
TRADES = ("Transports", "Imprimerie", "Éditions", "Garage", "Comptoir", "Laboratoire", "")
SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"]

Truth = dict[BankLine, set[Payable]]


def invented_year(size: int) -> tuple[Truth, list[Payable]]:
    """A fifth of the suppliers charge one sum each month; some papers are paid together, or not."""
    dice = random.Random(size)
    truth: Truth = {}
    papers: list[Payable] = []
    for supplier in range(size // PAPERS_A_SUPPLIER):
        name = f"{dice.choice(TRADES)} {''.join(dice.choices(SYLLABLES, k=4)).title()}".strip()
        monthly = dice.choice((999, 2990, 4900)) if supplier % 5 == 0 else 0
        own = []
        for month in range(1, PAPERS_A_SUPPLIER + 1):
            amount = -(monthly or dice.randrange(500, 300_000))
            day = date(2025, month, 5 if monthly else dice.randint(1, 28))
            own.append(Payable("invoice", name, amount, amount, day, number=f"F{supplier}-{month}"))
        papers += own
        groups = [[each] for each in own] if monthly else [own[:2], *([p] for p in own[2:-1])]
        for group in groups:
            label = Label(f"{'PRLV' if monthly else 'VIR'} SEPA {name.upper()}"[:28])
            day = (group[-1].date or date.min) + timedelta(dice.randint(1, 15))
            truth[BankLine(day, label, sum(each.total for each in group))] = set(group)
    while len(truth) < size:
        label = Label(f"CB {''.join(dice.choices(SYLLABLES, k=4)).upper()}")
        day = date(2025, 1, 1) + timedelta(dice.randrange(300))
        truth[BankLine(day, label, -dice.randrange(500, 30_000))] = set()
    return truth, papers


def timed(size: int) -> tuple[float, str]:
    truth, papers = invented_year(size)
    name_words.cache_clear()
    start = time.process_time()
    matches = match_lines(list(truth), papers).matches
    seconds = time.process_time() - start
    right = sum(set(match.papers) == truth[line] for line, match in matches.items())
    return seconds, f"{right} of {sum(map(bool, truth.values()))}, {len(matches) - right} wrong"


def main() -> None:
    rounds = [[timed(size) for size in SIZES] for _ in range(RUNS)]
    for size, runs in zip(SIZES, zip(*rounds, strict=True), strict=True):
        seconds = median(each for each, _ in runs)
        print(f"{size} lines and papers: {seconds:.2f} s; links: {runs[0][1]}")


if __name__ == "__main__":
    main()
