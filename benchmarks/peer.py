"""Runs in the peers' environment: peer.py NAME LANG FILE… prints the texts and the time as JSON.

Each peer gets one single-threaded process a core, started and warmed before the clock, which
suits all of them better than their own threads.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any


def _images(path: str) -> list[Any]:
    if path.endswith(".pdf"):
        pages = import_module("pypdfium2").PdfDocument(path)
        return [page.render(scale=300 / 72).to_pil() for page in pages]
    return [path]


def _pytesseract(path: str, lang: str) -> str:
    read = import_module("pytesseract").image_to_string
    return "\n".join(read(image, lang) for image in _images(path))


@cache
def _rapidocr_engine() -> Any:
    options = {"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    return import_module("rapidocr").RapidOCR(params=options)


def _rapidocr(path: str, _lang: str) -> str:
    return "\n".join(text for each in _images(path) for text in _rapidocr_engine()(each).txts or ())


def _liteparse(path: str, lang: str) -> str:
    parser = import_module("liteparse").LiteParse(
        ocr_language=lang, tessdata_path=os.environ["TESSDATA_PREFIX"], num_workers=1, quiet=True
    )
    return str(parser.parse(path).text)


def _ocrmypdf(path: str, lang: str) -> str:
    with tempfile.TemporaryDirectory() as directory:
        text = Path(directory, "text")
        options = ["-q", "-j1", "-l", lang, "--image-dpi=300", "--force-ocr", "--output-type=none"]
        command = [sys.executable, "-m", "ocrmypdf", *options, f"--sidecar={text}", path, "-"]
        subprocess.run(command, check=True, capture_output=True)
        return text.read_text()


PEERS = {
    "LiteParse": _liteparse,
    "pytesseract": _pytesseract,
    "OCRmyPDF": _ocrmypdf,
    "RapidOCR": _rapidocr,
}


def _text(name: str, path: str, lang: str) -> str:
    try:
        return PEERS[name](path, lang)
    except Exception as error:
        print(f"{name} failed on {Path(path).name}: {type(error).__name__}", file=sys.stderr)
        return ""


def main(name: str, lang: str, warm_up: str, *paths: str) -> None:
    cores = len(os.sched_getaffinity(0))
    with get_context("spawn").Pool(cores) as pool:
        pool.starmap(_text, [(name, warm_up, lang)] * cores, chunksize=1)
        started = time.perf_counter()
        texts = pool.starmap(_text, [(name, path, lang) for path in paths], chunksize=1)
        print(json.dumps({"texts": texts, "seconds": time.perf_counter() - started}))


if __name__ == "__main__":
    main(*sys.argv[1:])
