"""Fields right, wrong and missing, in folders where NAME.json beside a document has the truth."""

import json
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

from rapidfuzz import fuzz

from benchmarks.harness import documents_in, outcomes_of, serving, warm_up
from liasse.extraction.folding import alphanumeric


def _verdict(name: str, found: str | None, truth: str) -> str:
    if found is None:
        return "missing"
    if name == "total":
        return "right" if Decimal(found) == Decimal(truth) else "wrong"
    needed = 80 if name == "seller" else 100
    return "right" if fuzz.ratio(alphanumeric(found), alphanumeric(truth)) >= needed else "wrong"


def _measure(folder: Path) -> None:
    paths = [path for path in documents_in(folder) if path.with_suffix(".json").exists()]
    with serving() as server:
        warm_up(server)
        results = outcomes_of(server, paths)
    verdicts = Counter(
        _verdict(name, result["fields"].get(name, {}).get("value"), truth)
        for path, result in zip(paths, results, strict=True)
        for name, truth in json.loads(path.with_suffix(".json").read_text()).items()
    )
    spent = sum(result["timings"]["understandingSeconds"] for result in results)
    each = 1000 * spent / sum(result["pageCount"] for result in results)
    counts = " | ".join(str(verdicts[verdict]) for verdict in ("right", "wrong", "missing"))
    print(f"| {folder.name} | {counts} | {each:.0f} ms |")


if __name__ == "__main__":
    print("| set | right | wrong | missing | a page |\n|---|---|---|---|---|")
    for argument in sys.argv[1:]:
        _measure(Path(argument))
