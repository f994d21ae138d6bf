import json
import os
import shutil
import signal
import tempfile
from collections import Counter

import pytest

from liasse.scratch import scratch_directory
from tests.support.documents import ENGLISH, encoded, letter, picture
from tests.support.processes import LIASSE, Process, run
from tests.support.waiting import until


def test_extract_prints_the_text(tmp_path):
    (tmp_path / "scan.png").write_bytes(encoded(picture(ENGLISH)))
    ran = run("extract", tmp_path / "scan.png")
    assert (ran.returncode, ran.stdout.split(), ran.stderr) == (0, ENGLISH.split(), "")


def test_names_and_text_are_utf8_in_an_ascii_locale(tmp_path):
    (path := tmp_path / "été.txt").write_text("Łukasz a payé")
    ran = run("extract", "--json", path, LC_ALL="C", PYTHONUTF8=0, PYTHONIOENCODING="ascii")
    result = json.loads(ran.stdout)
    assert (result["path"], result["text"]) == (str(path), "Łukasz a payé")


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL])
def test_extract_leaves_no_copy_when_it_is_killed(tmp_path, started, number):
    (temporary := tmp_path / "temporary").mkdir()
    (tmp_path / "a.pdf").write_bytes(letter())
    os.mkfifo(tmp_path / "endless")
    command = [*LIASSE, "extract", tmp_path / "a.pdf", tmp_path / "endless"]
    started.append(extract := Process(command, tmp_path / "log", {"TMPDIR": temporary}))
    with (tmp_path / "endless").open("wb"):  # It has copied the first, and waits for this one.
        assert any(temporary.iterdir())
        extract.process.send_signal(number)
    assert extract.process.wait(60) == -number
    until(lambda: not any(temporary.iterdir()))


def test_any_command_clears_the_temporary_files_of_dead_processes_only(tmp_path, monkeypatch):
    (abandoned := tmp_path / "liasse-scratch-abandoned").mkdir()
    (abandoned / "sheet.xml").write_text("Octave Brunel")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with scratch_directory() as in_use:
        run("--version", TMPDIR=tmp_path)
        assert list(tmp_path.iterdir()) == [in_use]


def test_extract_goes_through_a_directory_and_past_a_failure(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF- broken")
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "b.pdf").write_bytes(letter())
    ran = run("extract", "--json", tmp_path, tmp_path / "absent.pdf")
    statuses = [json.loads(line)["status"] for line in ran.stdout.splitlines()]
    assert (ran.returncode, statuses) == (1, ["error", "done", "error"])
    assert "a.pdf: corrupt" in ran.stderr


def test_a_deleted_cache_is_made_again_by_retry(serve, data):
    server = serve()
    text = server.read(letter())["text"]
    shutil.rmtree(data / "cache")
    [folder] = json.loads(run("status", "--json", "--data-dir", data).stdout)["folders"]
    assert (folder["results"], folder["errors"]) == (0, 1)
    assert run("retry", "--all", LIASSE_DATA_DIR=data).stdout == "Documents queued: 1\n"
    assert server.settled()["results"][0]["text"] == text
    assert "demo" in run("status", "--data-dir", data).stdout


def test_cleanup_removes_an_old_flag_with_no_upload(data):
    flag = data / "cache" / "demo" / f"{'0' * 64}.pending"
    flag.parent.mkdir(parents=True)
    flag.write_text('{"timestamp": "2020-01-01T00:00:00Z"}')
    assert "removed: 1" in run("cleanup", "--data-dir", data).stdout
    assert not flag.exists()


def test_doctor_says_how_to_get_what_is_missing(data):
    assert "missing" not in run("doctor", "--data-dir", data).stdout
    ran = run("doctor", "--data-dir", data, PATH="")
    assert ran.returncode == 0
    assert "install tesseract" in ran.stdout


def test_a_bad_setting_or_a_busy_port_is_explained(server, data):
    assert "--port (or LIASSE_PORT)" in run("serve", LIASSE_PORT="high").stderr
    ran = run("serve", "--data-dir", data, "--port", server.http.base_url.port)
    assert (ran.returncode, "Cannot listen" in ran.stderr) == (1, True)


def test_extract_loads_only_what_a_born_digital_page_needs(tmp_path):
    (tmp_path / "a.pdf").write_bytes(letter())
    ran = run("extract", tmp_path / "a.pdf", PYTHONPROFILEIMPORTTIME=1)
    # The command and its page process both report here.
    loads = Counter(line.rpartition("|")[2].strip() for line in ran.stderr.splitlines())
    assert ran.returncode == 0
    assert loads["liasse.jobs.pool.page_process"] == 2
    assert (loads["numpy"], loads["liasse.extraction.paper_type"], loads["asyncio"]) == (1, 1, 1)
    assert not loads.keys() & {
        *("anthropic", "httpx2", "rich", "starlette", "watchfiles"),
        *("cv2", "openvino", "pytesseract", "tesserocr"),
        *("lxml", "openpyxl", "pikepdf", "pillow_heif", "reportlab"),
    }
