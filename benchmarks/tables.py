"""The tables that Liasse and its peers find in PDFs, as they are and as 200 dpi scans.

Beside each PDF, NAME.json holds its truth: {"tables": [{"rows": [["a cell", ""]]}]}.
"""

import argparse
import json
import os
import time
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from itertools import pairwise, zip_longest
from pathlib import Path
from unittest.mock import patch

import pypdfium2

from benchmarks.harness import documents_in, outcomes_of, run_peer, scratch, seconds, serving
from benchmarks.table_peer import PEERS, Rows
from tests.support.documents import drawn_pdf
from tests.support.reading import pages_in
from tests.support.tables import draw_table

_SCAN_DPI = 200
_TABLE_STEPS = {
    "liasse.reading.page_builder": "_tables",
    "liasse.reading.formats.pdf.ruling": "ruling_of",
    "liasse.reading.ocr.ruling": "segments_on",
}


def _relations(tables: list[Rows]) -> Counter[tuple[int, str, str]]:
    """Each filled cell with the next one to its right, and with the next one under it."""
    found: Counter[tuple[int, str, str]] = Counter()
    for rows in tables:
        plain = [[_letters_and_digits(cell or "") for cell in row] for row in rows]
        for axis, lines in enumerate((plain, zip_longest(*plain, fillvalue=""))):
            found.update((axis, a, b) for line in lines for a, b in pairwise(filter(None, line)))
    return found


def _letters_and_digits(cell: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell).casefold()))


def _f1(found: list[list[Rows]], truths: list[list[Rows]]) -> float:
    pairs = [(_relations(one), _relations(other)) for one, other in zip(found, truths, strict=True)]
    return 2 * sum((a & b).total() for a, b in pairs) / sum(a.total() + b.total() for a, b in pairs)


def _scanned(path: Path, directory: Path) -> Path:
    with pypdfium2.PdfDocument(path) as pdf:
        first, *rest = (page.render(_SCAN_DPI / 72, grayscale=True).to_pil() for page in pdf)
    first.save(
        scan := directory / path.name, save_all=True, append_images=rest, resolution=_SCAN_DPI
    )
    return scan


def _liasse(paths: list[Path]) -> list[list[Rows]]:
    with serving() as server:
        return [[table["rows"] for table in each["tables"]] for each in outcomes_of(server, paths)]


def _cost(contents: list[bytes]) -> str:
    """Of the steps that only tables need, beside the rest of the reading."""
    spent = [0.0]

    def timed(step: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: object) -> object:
            started, answer = time.perf_counter(), step(*arguments)
            spent[0] += time.perf_counter() - started
            return answer

        return call

    pages_in(contents[0])
    with ExitStack() as patches:
        for name, step in _TABLE_STEPS.items():
            module = import_module(name)
            patches.enter_context(patch.object(module, step, timed(getattr(module, step))))
        started, count = time.perf_counter(), sum(len(pages_in(each)) for each in contents)
        rest = time.perf_counter() - started - spent[0]
    return f"{1000 * spent[0] / count:.1f} ms a page, {spent[0] / rest:.1%} more"


def _long_table(rows: int, *, grid: bool) -> bytes:
    cells = [[f"Item {n}", str(n % 9 + 1), f"{n},50", f"{2 * n},00"] for n in range(rows)]
    height = 20 * rows + 100
    return bytes(
        drawn_pdf(lambda c: draw_table(c, cells, top=height - 40, grid=grid), size=(600, height))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    arguments = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"
    paths = documents_in(arguments.folder)
    labels = (json.loads(path.with_suffix(".json").read_text()) for path in paths)
    truths = [[table["rows"] for table in each["tables"]] for each in labels]
    with scratch() as directory:
        scans = [_scanned(path, directory) for path in paths]
        print(
            "| reader | all | kept aside | all, scanned | kept aside, scanned |\n"
            + "|---" * 5
            + "|"
        )
        for name in ("Liasse", *arguments.peers):
            runs = (
                _liasse(files) if name == "Liasse" else run_peer("table_peer.py", name, *files)
                for files in (paths, scans)
            )
            scores = (
                _f1(run[part], truths[part])
                for run in runs
                for part in (slice(None), slice(1, None, 3))
            )
            print(f"| {name} | {' | '.join(f'{score:.3f}' for score in scores)} |", flush=True)
        print("Born digital:", _cost([path.read_bytes() for path in paths]))
        print("Scanned:", _cost([path.read_bytes() for path in scans[::4]]))
    for grid in (True, False):
        short, long = (seconds(pages_in, _long_table(rows, grid=grid)) for rows in (500, 5000))
        print(
            f"5,000 rows on one page, grid {grid}: {long:.2f} s, {long / short:.1f} times 500 rows"
        )


if __name__ == "__main__":
    main()
