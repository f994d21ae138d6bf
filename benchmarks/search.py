"""Search at 10,000 and 100,000 pages of invented words, as frequent as those of a language."""

import random
import time
from itertools import accumulate

from benchmarks.harness import percentile, scratch, seconds, serving
from benchmarks.seed_data import seed_data
from tests.support.documents import pdf
from tests.support.processes import Server

_PAGES, _WORDS_A_PAGE, _FOLDERS = 5, 300, 200
_random = random.Random(1)
_SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"]
_WORDS = ["".join(_random.choices(_SYLLABLES, k=_random.randint(2, 4))) for _ in range(50_000)]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))


def _words(count: int) -> str:
    return " ".join(_random.choices(_WORDS, cum_weights=_ZIPF, k=count))


def _amount() -> str:
    return f"{_random.randint(1, 9)} {_random.randint(100, 999)},{_random.randint(10, 99)}"


def _text() -> dict[str, object]:
    text, pages = "", []
    for number in range(1, _PAGES + 1):
        start, text = len(text), f"{text}{_words(_WORDS_A_PAGE)} {_amount()}\n\n"
        pages.append({"number": number, "start": start, "end": len(text) - 2})
    return {"text": text, "pages": pages, "entities": []}


def _query() -> dict[str, str]:
    forms = (
        _words(1),
        _words(2),
        f'"{_words(2)}"',
        _words(1)[: _random.randint(3, 6)] + "*",
        _amount(),
    )
    folder = _random.choice(["", f"f{_random.randrange(_FOLDERS)}"])
    return {"q": _random.choice(forms), "folder": folder}


def _first_indexing(server: Server) -> tuple[float, list[float]]:
    """How long it takes, and how long each search takes meanwhile."""
    began, waits = time.monotonic(), []
    while True:
        asked = time.monotonic()
        found = server.http.get("/api/search", params=_query() | {"folder": ""}).json()
        waits.append(time.monotonic() - asked)
        if not found["incomplete"]:
            return time.monotonic() - began, waits
        time.sleep(0.2)


def _measure(pages: int) -> None:
    model = pdf(*["\n".join(_words(10) for _ in range(_WORDS_A_PAGE // 10))] * _PAGES)
    with scratch() as data:
        seed_data(data, model, pages // _PAGES, _FOLDERS, _text)
        time.sleep(3)
        with serving("--workers", 0, data=data) as server:
            building, waits = _first_indexing(server)
            times = [seconds(server.http.get, "/api/search", params=_query()) for _ in range(500)]
            health = percentile([seconds(server.http.get, "/health") for _ in range(500)], 95)
        size = (data / "cache" / "_search" / "index").stat().st_size
    median, slow = (1000 * percentile(times, rank) for rank in (50, 95))
    print(
        f"{pages} pages: median {median:.0f} ms, p95 {slow:.0f} ms ({slow / 1000 / health:.0f} x "
        f"/health); index {size / pages / 1000:.1f} kB a page, built in {building:.0f} s; "
        f"meanwhile, first search {waits[0]:.1f} s, p95 {1000 * percentile(waits, 95):.0f} ms"
    )


if __name__ == "__main__":
    _measure(10_000)
    _measure(100_000)
