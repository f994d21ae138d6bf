"""Liasse and its peers, one after the other, on a folder of documents.

Accuracy is measured where NAME.txt, the true text, lies beside a document.
"""

import argparse
import re
import time
import unicodedata
from collections import Counter
from itertools import pairwise
from pathlib import Path

from benchmarks.harness import documents_in, outcomes_of, run_peer, scratch, serving, warm_up
from benchmarks.peer import PEERS
from tests.support.documents import ENGLISH, picture


def _tokens(text: str) -> list[str]:
    whole = re.sub(r"([^\W\d])-\s*\n\s*([^\W\d])", r"\1\2", unicodedata.normalize("NFKC", text))
    return [token for token in re.split(r"[\W_]+", whole.casefold()) if token]


def accuracy(texts: list[str], paths: list[Path]) -> tuple[float, float]:
    """F1 of words, and of neighbouring pairs, which also judges the reading order."""
    shared, offered = [0, 0], [0, 0]
    for text, path in zip(texts, paths, strict=True):
        if (truth := path.with_suffix(".txt")).exists():
            found, wanted = _tokens(text), _tokens(truth.read_text())
            for index in (0, 1):
                ours, theirs = (Counter(pairwise(t) if index else zip(t)) for t in (found, wanted))
                shared[index] += 2 * (ours & theirs).total()
                offered[index] += ours.total() + theirs.total()
    words, pairs = (
        hits / total if total else 0 for hits, total in zip(shared, offered, strict=True)
    )
    return words, pairs


def _liasse(paths: list[Path]) -> tuple[list[str], float]:
    with serving() as server:
        warm_up(server)
        started = time.perf_counter()
        texts = [outcome.get("text", "") for outcome in outcomes_of(server, paths)]
        return texts, time.perf_counter() - started


def _peer(name: str, lang: str, paths: list[Path]) -> tuple[list[str], float]:
    with scratch() as directory:
        picture(ENGLISH).save(directory / "warm.png")
        answer = run_peer("peer.py", name, lang, directory / "warm.png", *paths)
    return answer["texts"], answer["seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("lang", help="told to the peers, and not to Liasse: eng, fra…")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    arguments = parser.parse_args()
    paths = documents_in(arguments.folder)
    runs = {"Liasse": _liasse(paths)}
    runs |= {name: _peer(name, arguments.lang, paths) for name in arguments.peers}
    print("| reader | words | pairs | seconds | time / Liasse's |\n|---|---|---|---|---|")
    for name, (texts, seconds) in runs.items():
        words, pairs = accuracy(texts, paths)
        ratio = seconds / runs["Liasse"][1]
        print(f"| {name} | {words:.3f} | {pairs:.3f} | {seconds:.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
