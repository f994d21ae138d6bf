"""Long born-digital PDFs, from upload to result, beside an earlier commit in the same run."""

import argparse
import os
import random
import statistics
import textwrap
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

from benchmarks.harness import family_processor_seconds, seconds, serving, serving_commit, warm_up
from tests.support.documents import FRENCH, drawn_pdf, pdf, write
from tests.support.tables import draw_table

_CORES = len(os.sched_getaffinity(0))
_SENTENCES = (
    "Le conseil a examiné les comptes de l'exercice et les a approuvés sans réserve.",
    "Les travaux de la toiture, votés le {day} mars 2025, ont coûté {amount} € à la copropriété.",
    "Cette hausse tient surtout au prix de l'énergie, que le contrat ne permet pas de bloquer.",
    "Il est rappelé que chaque dépense doit être justifiée par une pièce conservée dix ans.",
    "La commission propose de reporter le solde sur l'année suivante, comme elle l'a déjà fait.",
    "Les recettes ont progressé de {day} % alors que les charges sont restées presque stables.",
    "Aucune observation n'a été faite sur ce point, qui sera revu lors de la prochaine séance.",
    "Le tableau qui suit donne le détail des postes, avec le budget prévu et la somme engagée.",
)
_ITEMS = ("Entretien des locaux", "Assurance", "Chauffage collectif", "Honoraires", "Eau froide")


class _Cost(NamedTuple):
    seconds: float
    processor_seconds: float


def _prose(pages: int) -> bytes:
    """800 words a page."""
    line = FRENCH.replace("\n", " ")[:95]
    return bytes(pdf(*(f"Page {number}\n" + f"{line}\n" * 48 for number in range(pages))))


def _report(pages: int) -> bytes:
    """Prose with dates and amounts, and on every other page a table, ruled in one of four ways."""
    return bytes(drawn_pdf(*(partial(_draw_report_page, number) for number in range(pages))))


def _draw_report_page(number: int, canvas: Any) -> None:
    dice, has_table = random.Random(number), number % 2

    def amount() -> str:
        return f"{dice.uniform(10, 9000):,.2f}".replace(",", " ").replace(".", ",")

    sentences = dice.choices(_SENTENCES, k=70)
    text = " ".join(each.format(day=dice.randint(1, 28), amount=amount()) for each in sentences)
    canvas.setFont("Helvetica", 10)
    write(canvas, "\n".join(textwrap.wrap(text, 100)[: 28 if has_table else 56]))
    canvas.drawString(280, 40, f"Page {number + 1}")
    if has_table:
        rows = [[f"P{n + 10}", dice.choice(_ITEMS), amount(), amount()] for n in range(15)]
        ruling = dice.choice([{"grid": True}, {"lines": True}, {"stripes": True}, {}])
        draw_table(canvas, [["Poste", "Objet", "Prévu", "Engagé"], *rows], top=410, **ruling)


def _cost(server: Any, content: bytes, folder: str) -> _Cost:
    before = family_processor_seconds(server)
    waited = seconds(server.read, content, folder=folder)
    return _Cost(waited, family_processor_seconds(server) - before)


def _median_costs(servers: list[Any], content: bytes, rounds: int) -> list[_Cost]:
    """The servers take turns, so that a slow spell of the machine falls on all alike."""
    costs = [[_cost(each, content, f"round-{n}") for each in servers] for n in range(rounds)]
    return [
        _Cost(*map(statistics.median, zip(*own, strict=True))) for own in zip(*costs, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    pages, commit = arguments.pages, arguments.against
    with ExitStack() as stack:
        servers = [stack.enter_context(serving())]
        servers += [stack.enter_context(serving_commit(commit))] if commit else []
        for server in servers:
            warm_up(server)
        for name, make in (("prose", _prose), ("a report with tables", _report)):
            costs = _median_costs(servers, make(pages), arguments.rounds)
            print(f"{pages} pages of {name}")
            for version, cost in zip(("today", commit), costs, strict=False):
                print(
                    f"  {version}: {pages / cost.seconds / _CORES:.0f} pages a second a core,",
                    f"{1000 * cost.processor_seconds / pages:.1f} ms of processor a page",
                )
            if commit:
                now, then = costs
                print(
                    f"  {then.seconds / now.seconds:.2f} times as fast,",
                    f"{then.processor_seconds / now.processor_seconds:.2f} times by the processor",
                )


if __name__ == "__main__":
    main()
