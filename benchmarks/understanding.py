"""The time from saved pages to papers and values, beside that of finding the entities alone."""

import statistics
from dataclasses import replace

from benchmarks.fitting.samples import invented_sample
from benchmarks.harness import seconds
from liasse.extraction.paper_type import Paper
from liasse.extraction.pipeline import extract
from liasse.models.page import Page
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions
from tests.support.documents import FRENCH

_ROUNDS = 5


def _pages_of(text: str) -> list[Page]:
    part = TextPart(TextContent(text))
    return [replace(part.read(i, OcrOptions()), number=i + 1) for i in range(part.count())]


def _prose(paragraphs: int) -> list[Page]:
    return _pages_of("\n\n".join([FRENCH] * paragraphs))


def _invoice(lines: int) -> list[Page]:
    rows = (f"Article {n}\t2\t{n},50\t{2 * n + 1},00" for n in range(lines))
    head = "Gazéo SA\nFacture n° 7781 du 04/03/2026\nDésignation\tQté\tPU\tMontant"
    return _pages_of("\n".join([head, *rows, f"Total TTC\t{lines * lines},00"]))


def _batch(papers: int) -> list[Page]:
    pages = (
        page
        for n in range(papers)
        for page in _pages_of(f"Gazéo SA\nFacture n° F{n + 100}\nTotal TTC\t{n + 1},00 €")
    )
    return [replace(page, number=number) for number, page in enumerate(pages, 1)]


def _best(pages: list[Page]) -> tuple[float, float]:
    whole, entities = (
        min(seconds(step, pages) for _ in range(_ROUNDS)) for step in (extract, Paper.of)
    )
    return whole, entities


def main() -> None:
    samples = [invented_sample(seed) for seed in range(200_000, 200_200) if seed % 10]
    bills = [each.pages for each in samples if each.papers[0]["type"] == "invoice"]
    times = sorted(1000 * _best(pages)[0] / len(pages) for pages in bills)
    print(
        f"a page of an invoice: median {statistics.median(times):.0f} ms, worst {times[-1]:.0f} ms"
    )
    for name, make, size in (
        ("prose", _prose, 1000),
        ("lines", _invoice, 300),
        ("papers", _batch, 50),
    ):
        short, long = make(size), make(10 * size)
        (quick, _), (slow, entities) = _best(short), _best(long)
        print(
            f"{10 * size} of {name}: {1000 * slow / len(long):.1f} ms a page,",
            f"{slow / entities:.2f} times the entities alone,",
            f"{slow / quick:.1f} times a tenth as many",
        )


if __name__ == "__main__":
    main()
