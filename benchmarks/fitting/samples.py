"""Documents with their truth, read once and kept under `benchmarks/.pages`."""

import hashlib
import json
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from benchmarks.harness import scratch
from benchmarks.invented.documents import invented
from benchmarks.invented.scanning import scanned
from liasse.extraction.transcript import Transcript
from liasse.file_format import InputFile, identify_file
from liasse.models.page import Page
from liasse.reading import document
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions

Truth = dict[str, Any]
"""Of one paper. Null says that it has no such value. Of a missing key, nothing is known."""

INVENTED = "invented"
_CACHE = Path(__file__).parents[1] / ".pages"
_READ: TypeAdapter[tuple[list[Page], list[int]]] = TypeAdapter(tuple[list[Page], list[int]])
_SCAN_ONE_IN, _RETYPE_ONE_IN = 10, 5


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
    return Sample(path.parent.name, path.name, layout, *_read(path.read_bytes()), papers)


def invented_sample(seed: int) -> Sample:
    """Some are scanned, and some are typed out as plain text, whole or in part."""
    made = invented(seed)
    is_scanned = seed % _SCAN_ONE_IN == 0 and len(made.papers) == 1
    content = scanned(made.content, seed) if is_scanned else made.content
    sample = Sample(INVENTED, f"{seed} {made.family}", str(seed), *_read(content), made.papers)
    is_retyped = seed % _RETYPE_ONE_IN == 1 and len(made.papers) == 1
    return _retyped(sample, random.Random(seed)) if is_retyped else sample


def _read(content: bytes) -> tuple[list[Page], list[int]]:
    saved = _CACHE / f"{hashlib.sha256(content).hexdigest()}.json"
    if not saved.exists():
        with scratch() as directory:
            (path := directory / "document").write_bytes(content)
            file = InputFile(path, identify_file(path))
            places = list(enumerate(document.unpacked(file).pages, 1))
            pages = [document.read_page(file, number, OcrOptions()) for number, _ in places]
        _CACHE.mkdir(exist_ok=True)
        saved.write_bytes(_READ.dump_json((pages, [n for n, (_, index) in places if not index])))
    return _READ.validate_json(saved.read_bytes())


def _retyped(sample: Sample, dice: random.Random) -> Sample:
    text, truth = Transcript(sample.pages).text, sample.papers[0]
    if "lines" in truth and dice.random() < 0.5:
        text, truth = _abridged(text, truth, dice)
    part = TextPart(TextContent(text))
    read = (part.read(index, OcrOptions()) for index in range(part.count()))
    pages = [replace(page, number=number) for number, page in enumerate(read, 1)]
    truth = truth | {"pages": [page.number for page in pages]}
    return replace(sample, name=f"{sample.name}, typed", pages=pages, papers=[truth])


def _abridged(text: str, truth: Truth, dice: random.Random) -> tuple[str, Truth]:
    """As a small firm types it: no table of lines, no long notices, and perhaps no addresses."""
    items = [line["description"][:15] for line in truth["lines"] if "description" in line]
    places = re.compile(r"\b\d{5} [A-Z][a-z]|@|www" if dice.random() < 0.5 else "@|www")
    rows = [
        row
        for row in text.split("\n")
        if truth["seller"] in row or not (any(each in row for each in items) or len(row) > 110)
        if "\t" in row or not places.search(row) or truth["seller"] in row
    ]
    return "\n".join(rows), {name: truth[name] for name in truth.keys() - {"lines"}}
