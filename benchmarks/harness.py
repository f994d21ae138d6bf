"""What the benchmarks share. Run each from the top of the checkout: python -m benchmarks.NAME"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import psutil
from packaging.requirements import Requirement

from liasse.ocr_languages import find_tesseract
from tests.support.documents import FRENCH, encoded, picture
from tests.support.processes import Server, sha256

_HERE = Path(__file__).parent


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="liasse-benchmark-") as directory:
        yield Path(directory)


@contextmanager
def serving(*flags: object, data: Path | None = None, **variables: object) -> Iterator[Any]:
    variables = {"LIASSE_WARM_UP": True} | variables  # The product's default, unlike the tests'.
    with scratch() as directory:
        server = Server(data or directory / "data", directory / "log", *flags, **variables)
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def serving_commit(commit: str, *flags: object) -> Iterator[Any]:
    """The service as it was at that commit, with today's interpreter and libraries."""
    with scratch() as directory:
        archive = subprocess.check_output(["git", "-C", _HERE.parent, "archive", commit])
        subprocess.run(["tar", "-xC", directory], input=archive, check=True)
        _install_dropped_libraries(directory)
        with serving(*flags, PYTHONPATH=directory / "service") as server:
            yield server


def _install_dropped_libraries(checkout: Path) -> None:
    """Those that it needs and that today's code does not, beside its own package."""
    needed = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["dependencies"]
    dropped = [each for each in needed if not any(distributions(name=Requirement(each).name))]
    if dropped:
        options = ["-q", "--no-deps", "-c", "constraints.txt", "--target", "service"]
        command = [sys.executable, "-m", "pip", "install", *options, *dropped]
        subprocess.run(command, cwd=checkout, check=True)


def long_scan(pages: int, mark: str = "") -> bytes:
    """Full A4 pages of clean print at 300 dpi, as one TIFF."""
    page = picture("\n".join([mark, *[FRENCH] * 14]), (2480, 3508), 50).convert("1")
    options = {"save_all": True, "append_images": [page] * (pages - 1), "compression": "group4"}
    return bytes(encoded(page, "TIFF", **options))


def warm_up(server: Any) -> None:
    """Have every page process load its models, as in a service that has been running."""
    while psutil.cpu_percent(1.5) > 25:
        pass
    server.read(long_scan(2, "Warming up"), folder="warm-up")


def documents_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix not in {".txt", ".json", ".md"})


def outcomes_of(server: Any, paths: list[Path], folder: str = "demo") -> list[dict[str, Any]]:
    """Upload them all under a neutral name, then wait for each."""
    hashes = []
    for path in paths:
        hashes.append(sha256(content := path.read_bytes()))
        server.upload(content, "document", folder)
    files = f"/api/folders/{folder}/files"
    return [server.http.get(f"{files}/{each}?wait=100").json() for each in hashes]


def run_peer(script: str, *arguments: str | Path) -> Any:
    """What a script prints last, as JSON. The peers are installed apart, on first use."""
    python, wanted = _HERE / ".peers" / "bin" / "python", _HERE / "peers.txt"
    installed = python.parents[1] / wanted.name
    if not installed.exists() or installed.read_text() != wanted.read_text():
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
        subprocess.run([python, "-m", "pip", "install", "-qr", wanted], check=True)
        installed.write_text(wanted.read_text())
    if not (tesseract := find_tesseract()):
        raise SystemExit("The peers need Tesseract.")
    variables = {"OMP_THREAD_LIMIT": "1", "TESSDATA_PREFIX": str(tesseract.data_directory)}
    command = [python, "-P", _HERE / script, *arguments]
    return json.loads(subprocess.check_output(command, env=os.environ | variables).splitlines()[-1])


def seconds(action: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - started


def percentile(values: list[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def family_megabytes(server: Any) -> list[float]:
    """The peak resident memory of the server's process, then of each of its descendants."""
    peaks = []
    for pid in (server.process.pid, *(each.pid for each in server.family())):
        status = Path(f"/proc/{pid}/status").read_text()
        peaks.append(int(status.partition("VmHWM:")[2].split()[0]) / 1024)
    return peaks


def family_processor_seconds(server: Any) -> float:
    """What the server and its descendants have used so far, in user and system time."""
    family = (psutil.Process(server.process.pid), *server.family())
    return float(sum(sum(each.cpu_times()[:4]) for each in family))
