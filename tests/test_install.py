"""Liasse installed outside the checkout. Its dependencies are borrowed from this environment."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.documents import letter

ROOT = Path(__file__).parents[1]


def call(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree, committed in a repository of its own."""
    copy = tmp_path / "repository"
    for name in call("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    call("git", "init", cwd=copy)
    call("git", "add", ".", cwd=copy)
    call("git", "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m.", cwd=copy)
    return copy


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_liasse_serves_the_page_and_reads(
    origin, repository, tmp_path, serve, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # It could lead back to the checkout.
    pip, venv = (sys.executable, "-m", "pip"), tmp_path / "venv"
    source = f"git+{repository.as_uri()}"
    if origin == "wheel":
        call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, repository)
        [source] = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = venv / "bin" / "python"
    call(python, "-m", "pip", "install", "-I", "--no-deps", "--no-build-isolation", source)
    shutil.rmtree(repository)
    assert str(venv) in call(python, "-c", "import liasse; print(liasse.__file__)", cwd=tmp_path)

    server = serve(command=[venv / "bin" / "liasse"])
    assert "static/main.js" in server.http.get("/").text
    assert server.http.get("/static/main.js").status_code == 200
    assert "notaire" in server.read(letter())["text"]
