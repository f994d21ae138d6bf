"""The peak memory of one page process that reads the same folders of documents again and again."""

import argparse
from pathlib import Path

from benchmarks.harness import documents_in, family_megabytes, outcomes_of, serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    paths = [path for folder in arguments.folders for path in documents_in(folder)]
    with serving("--workers", 1) as server:
        for number in range(1, arguments.rounds + 1):
            outcomes = outcomes_of(server, paths, f"round-{number}")
            pages = sum(outcome.get("pageCount", 0) for outcome in outcomes)
            peaks = family_megabytes(server)
            print(f"round {number}, {pages} pages: {max(peaks):.0f} MB, {sum(peaks):.0f} MB in all")


if __name__ == "__main__":
    main()
