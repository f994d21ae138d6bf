"""Writes invented documents, each as NAME.pdf with its truth in NAME.json."""

import argparse
import json
from pathlib import Path

from benchmarks.invented.documents import invented


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.invented", description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write to")
    parser.add_argument("--count", type=int, default=100, help="how many documents")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for seed in range(arguments.first, arguments.first + arguments.count):
        document = invented(seed)
        path = arguments.out / f"{seed:06}-{document.family}.pdf"
        path.write_bytes(document.content)
        truth = json.dumps({"papers": document.papers}, ensure_ascii=False, indent=1)
        path.with_suffix(".json").write_text(truth + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
