import hmac
import json
import os

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.documents import letter, scan
from tests.support.processes import is_alive, run, sha256
from tests.support.sites import in_turn
from tests.support.waiting import until


@pytest.fixture
def api(serve):
    return serve("--workers", 0)


def health(server):
    return server.http.get("/health").json()


def test_a_worker_takes_no_more_than_max_jobs(api, start):
    for number in range(3):
        api.upload(letter(str(number)))
    assert until(lambda: (now := health(api))["backlog"] == 3 and now)["workers"] == 0
    assert start("worker", "--max-jobs", 2).process.wait(60) == 0
    assert (api.listing()["count"], len(api.listing()["pending"])) == (2, 1)
    samples = [
        s
        for family in text_string_to_metric_families(api.http.get("/metrics").text)
        for s in family.samples
    ]
    figures = {sample.name: sample.value for sample in samples}
    assert [
        figures[f"liasse_{name}"] for name in ("jobs_total", "page_seconds_count", "backlog_jobs")
    ] == [2, 2, 1]


@pytest.mark.parametrize("limit", [("--max-time", 1), ("--memory", 1), ("--max-jobs", 1)])
def test_inside_serve_a_limit_recycles_the_worker(serve, limit):
    server = serve(*limit)
    server.read(letter())
    server.logged(f"(?s)worker stopping reason={limit[0][2:]}.*worker started")
    assert server.read(letter("again"))["status"] == "done"
    assert "worker ended status" not in server.log


@pytest.mark.parametrize("asking", ["signal", "restart"])
def test_a_gentle_stop_finishes_its_page_and_uses_no_attempt(api, start, faulty_ocr, data, asking):
    api.upload(scan("Wait", "Second", "Third"))
    worker = start("worker", "--workers", 1, "--tries", 1, **faulty_ocr.variables)
    faulty_ocr.reached("Wait")
    assert f"process {worker.process.pid}" in run("status", "--data-dir", data).stdout
    worker.process.terminate() if asking == "signal" else run("restart", "--data-dir", data)
    worker.logged("worker stopping")
    faulty_ocr.open_gate()
    assert worker.process.wait(60) == 0
    assert api.listing()["pending"][0]["pagesDone"] == 1
    start("worker", "--tries", 1, **faulty_ocr.variables)
    assert (api.settled()["count"], len(faulty_ocr.runs("Wait"))) == (1, 1)


def test_a_second_signal_stops_at_once(api, start, faulty_ocr):
    api.upload(scan("Wait"))
    worker = start("worker", **faulty_ocr.variables)
    program = faulty_ocr.reached("Wait")
    worker.process.terminate()
    worker.logged("worker stopping")
    worker.process.terminate()
    worker.process.wait(60)
    until(lambda: not is_alive(program))
    assert api.listing()["hasPending"]


def test_a_worker_says_what_it_lacks(data):
    done = run("worker", "--engine", "tesseract", "--data-dir", data, PATH="")
    assert (done.returncode, "Tesseract is not installed" in done.stderr) == (1, True)


def test_a_json_log_goes_on_after_it_is_truncated(api, start, tmp_path):
    log = tmp_path / "liasse.log"
    start("worker", "--log-format", "json", "--log-file", log)
    until(lambda: log.exists() and "worker started" in log.read_text())
    os.truncate(log, 0)
    api.read(letter(), password="sesame")
    until(lambda: "job done" in log.read_text())
    events = [json.loads(line) for line in log.read_text().splitlines()]
    assert events[-1]["kind"] == "read"
    assert not any(secret in log.read_text() for secret in ("notaire", "sesame"))


def test_the_webhook_is_signed_retried_and_outlasts_a_restart(serve, site):
    site.pages["/hook"] = in_turn((500, {}, b""), b"")
    settings = {"LIASSE_WEBHOOK_URL": f"{site.url}/hook", "LIASSE_WEBHOOK_SECRET": "shared"}
    server = serve(**settings)
    server.read(letter())
    server.logged("job postponed")
    server.kill()
    server = serve(**settings)
    until(lambda: len(site.requests) == 2)
    call = site.requests[1]
    signature = dict(each.split("=") for each in call.headers["liasse-signature"].split(","))
    assert (
        signature["v1"]
        == hmac.new(b"shared", f"{signature['t']}.".encode() + call.body, "sha256").hexdigest()
    )
    assert json.loads(call.body).items() >= {"fileHash": sha256(letter()), "status": "done"}.items()

    server.upload(b"%PDF-1.4 broken")
    until(lambda: len(site.requests) == 3)
    assert json.loads(site.requests[2].body)["error"]["code"] == "corrupt"
    until(lambda: not any("_hooks" in name for name in server.stored_files()))
