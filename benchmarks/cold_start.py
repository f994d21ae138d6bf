"""`liasse extract` on one born-digital invoice, against importing the libraries that it needs."""

import argparse
import compileall
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import liasse
from benchmarks.harness import scratch
from benchmarks.invented.documents import invented

_IMPORTS = [sys.executable, "-c", "import numpy, pypdfium2, pydantic, PIL.Image"]
_INVOICE_SEED = 21  # One French page: a table, an IBAN, a SIRET, a telephone, and no picture.


class _Seconds(NamedTuple):
    wall: float
    cpu: float
    """Of the command and of the processes that it started."""


def _cpu_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _timed(command: list[str]) -> _Seconds:
    wall, cpu = time.perf_counter(), _cpu_of_children()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return _Seconds(time.perf_counter() - wall, _cpu_of_children() - cpu)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cold_start", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="read this instead")
    parser.add_argument("--runs", type=int, default=21, help="of each command, in turn")
    arguments = parser.parse_args()
    compileall.compile_dir(liasse.__path__[0], quiet=2)  # As pip does when it installs.
    with scratch() as directory:
        invoice = directory / "invoice.pdf"
        invoice.write_bytes(invented(_INVOICE_SEED).content)
        extract = [sys.executable, "-m", "liasse", "extract", str(arguments.file or invoice)]
        runs = [(_timed(extract), _timed(_IMPORTS)) for _ in range(arguments.runs)]
    for index, clock in enumerate(_Seconds._fields):
        ours = statistics.median(each[index] for each, _ in runs)
        theirs = statistics.median(each[index] for _, each in runs)
        print(f"{clock}: extract {ours:.3f} s, imports {theirs:.3f} s: {ours / theirs:.2f} times")


if __name__ == "__main__":
    main()
