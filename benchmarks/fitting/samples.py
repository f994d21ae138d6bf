"""Documents with their truth. Scans are read once, and kept under `benchmarks/.pages`."""

import hashlib
import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.fitting.wear import worn
from benchmarks.harness import scratch
from benchmarks.invented.documents import invented
from benchmarks.invented.scanning import scanned
from benchmarks.invented.typed import typed
from liasse.file_format import InputFile, identify_file
from liasse.models.page import Page, decode_page, encode_page
from liasse.reading import document
from liasse.reading.options import OcrOptions

Truth = dict[str, Any]
"""Of one paper. Null says that it has no such value. Of a missing key, nothing is known."""

INVENTED = "invented"
_CACHE = Path(__file__).parents[1] / ".pages"
_SAVED = msgspec.json.Decoder(tuple[list[msgspec.Raw], list[int]])
_SCAN_ONE_IN, _TYPE_ONE_IN, _WEAR_ONE_IN = 10, 5, 5


@dataclass(frozen=True)
class Sample:
    collection: str
    name: str
    layout: str
    """Samples of one layout are never on both sides of a cross-validation."""
    pages: list[Page]
    file_starts: list[int]
    papers: list[Truth]


def labelled_sample(path: Path) -> Sample:
    """NAME.json has its truth, and the folder's SOURCE.md may name its layout."""
    truth = json.loads(path.with_suffix(".json").read_text("utf-8"))
    papers = truth.get("papers", [truth])
    sources = path.with_name("SOURCE.md")
    table = sources.read_text("utf-8") if sources.exists() else ""
    row = re.search(rf"\| `{re.escape(path.name)}` \|[^|]*\|[^|]*\| ([^|]*) \|", table)
    layout = row[1] if row else papers[0].get("seller", path.stem)[:10].lower()
    return Sample(path.parent.name, path.name, layout, *pages_of(path.read_bytes()), papers)


def invented_sample(seed: int) -> Sample:
    """Some are scanned, some worn, and some are typed as plain text."""
    made = invented(seed)
    # A currency that is not printed may still follow from the country.
    papers = [{k: v for k, v in each.items() if v or k != "currency"} for each in made.papers]
    first, name = papers[0], f"{seed} {made.family}"
    if seed % _TYPE_ONE_IN == 1 and all(first.get(each) for each in ("seller", "number", "date")):
        text, truth = typed(first, seed)
        return Sample(INVENTED, f"{seed} typed", str(seed), *pages_of(text.encode()), [truth])
    is_scanned = seed % _SCAN_ONE_IN == 0 and len(papers) == 1
    content = scanned(made.content, seed) if is_scanned else made.content
    pages, file_starts = pages_of(content)
    if seed % _WEAR_ONE_IN == 2 and not is_scanned:
        kept = " ".join(str(each.get(name)) for each in papers for name in ("seller", "buyer"))
        pages, name = worn(pages, kept, random.Random(seed)), f"{name}, worn"
        papers = [{name: each[name] for name in each if name != "lines"} for each in papers]
    return Sample(INVENTED, name, str(seed), pages, file_starts, papers)


def pages_of(content: bytes) -> tuple[list[Page], list[int]]:
    saved = _CACHE / f"{hashlib.sha256(content).hexdigest()}.json"
    if saved.exists():
        encoded, starts = _SAVED.decode(saved.read_bytes())
        return [page for each in encoded if (page := decode_page(bytes(each)))], starts
    with scratch() as directory:
        (path := directory / "document").write_bytes(content)
        file = InputFile(path, identify_file(path))
        places = list(enumerate(document.unpacked(file).pages, 1))
        pages = [document.read_page(file, number, OcrOptions()) for number, _ in places]
    starts = [number for number, (_, index) in places if not index]
    if any(word.by_ocr for page in pages for word in page.words()):
        _CACHE.mkdir(exist_ok=True)
        saved.write_bytes(
            msgspec.json.encode(([msgspec.Raw(encode_page(p)) for p in pages], starts))
        )
    return pages, starts
