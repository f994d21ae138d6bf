"""What Liasse takes from its machine."""

import os
import shutil

import pytest

from liasse.cores import usable_cores
from tests.support.documents import ENGLISH, FRENCH, encoded, pdf, picture
from tests.support.processes import run


@pytest.mark.parametrize(
    ("files", "is_limited"),
    [
        ({"cpu.max": "50000 100000"}, True),
        ({"a/cpu.max": "100000 100000", "a/b/cpu.max": "max 100000"}, True),
        ({"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "100000"}, True),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, False),
    ],
)
def test_cores_are_counted_by_the_quota(tmp_path, monkeypatch, files, is_limited):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    named = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": "0::/a/b\n", **named}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == (1 if is_limited else 8)


def test_page_processes_get_no_secret(serve):
    names = ("LIASSE_TOKEN", "LIASSE_WEBHOOK_SECRET", "ANTHROPIC_API_KEY", "AWS_SECRET_ACCESS_KEY")
    server = serve(**dict.fromkeys(names, "invented-secret"))
    server.http.headers["Authorization"] = "Bearer invented-secret"
    server.read(pdf(FRENCH))
    readers = [each for each in server.family() if "page_process" in " ".join(each.cmdline())]
    assert readers
    assert not any("invented-secret" in each.environ().values() for each in readers)


def test_a_tesseract_that_names_no_data_directory(tmp_path):
    """As version 4."""
    real, program = shutil.which("tesseract"), tmp_path / "tesseract"
    listing = f"{real} --list-langs | sed 's/ in \".*\"//'"
    program.write_text(f'#!/bin/sh\n[ "$1" = --list-langs ] || exec {real} "$@"\n{listing}\n')
    program.chmod(0o700)
    (scan := tmp_path / "scan.png").write_bytes(encoded(picture(ENGLISH)))
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    assert run("extract", "--engine", "tesseract", scan, PATH=path).stdout.strip() == ENGLISH
    assert "older than 5" in run("doctor", "--data-dir", tmp_path, PATH=path).stdout
