import json
import os
import threading

import pytest

from tests.support import claude
from tests.support.claude import CRITIQUE, PATH, refusal, streamed
from tests.support.documents import letter
from tests.support.processes import Server
from tests.support.sites import Site, held, in_turn
from tests.support.waiting import until


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    site, directory = Site(), tmp_path_factory.mktemp("claude")
    flags = ("--workers", 1, "--tries", 2, "--claude-timeout", 8, "--ai-max-chars", 50)
    server = Server(directory / "data", directory / "log", *flags, **claude.variables(site))
    yield server, site
    server.kill()
    site.close()


def enqueue(server, content="salut, voici ta facture"):
    reply = server.http.post("/api/ai/enqueue", json={"action": "analyze", "content": content})
    assert reply.status_code == 202
    return reply.json()["job_id"]


def poll(server, job_id):
    return server.http.get("/api/ai/poll", params={"job_id": job_id}).json()


def ended(server, job_id):
    return until(lambda: (job := poll(server, job_id))["status"] in {"done", "error"} and job)


def test_a_form_is_cut_normalised_and_answered(shared):
    server, site = shared
    site.pages[PATH] = streamed(CRITIQUE)
    form = {"action": "analyze", "title": "Relance", "content": "Un\r\ndeux\r" + "é" * 60}
    queued = server.http.post("/api/ai/enqueue", data=form).json()
    assert (queued["ok"], queued["truncated"]) == (True, True)
    job = ended(server, queued["job_id"])
    assert job.items() >= {"ok": True, "status": "done", **CRITIQUE}.items()
    sent = json.loads(site.requests[-1].body)
    assert json.loads(sent["messages"][0]["content"])["content"] == "Un\ndeux\n" + "é" * 42
    assert sent["output_config"]["format"]["schema"]["required"] == ["critique", "rewrite"]
    assert "deux" not in server.log


@pytest.mark.parametrize(
    "failure",
    [
        refusal(529, "overloaded_error"),
        refusal(429, "rate_limit_error", **{"retry-after": "3"}),
        streamed(CRITIQUE, breaks_with="overloaded_error"),
        streamed(CRITIQUE, breaks_with=""),
        (200, {"Content-Type": "text/event-stream", "Content-Length": 999}, b"event: ping\n"),
        held(threading.Event(), streamed(CRITIQUE)),
    ],
    ids=["overload", "rate limit", "overload in mid-stream", "early end", "cut", "time-out"],
)
def test_what_may_pass_is_tried_again_later(shared, failure):
    server, site = shared
    site.pages[PATH] = in_turn(failure, streamed(CRITIQUE))
    assert ended(server, enqueue(server))["status"] == "done"
    asked = 2 if callable(failure) else float(failure[1].get("retry-after", 2))
    assert site.requests[-1].time - site.requests[-2].time >= asked


@pytest.mark.parametrize(
    ("failure", "code", "calls"),
    [
        (refusal(401, "authentication_error"), "claude-key", 1),
        (refusal(429, "rate_limit_error", "enforced_spend_limit_reached"), "claude-spend-limit", 1),
        (streamed("", "refusal"), "claude-refused", 1),
        (streamed('{"critique": "Tr', "max_tokens"), "claude-cut-off", 1),
        (streamed({"critique": "alone"}), "claude-failed", 1),
        (streamed({**CRITIQUE, "rewrite": " \n"}), "claude-failed", 1),
        (refusal(529, "overloaded_error"), "claude-unavailable", 2),
    ],
)
def test_what_will_not_pass_ends_with_its_own_message(shared, failure, code, calls):
    server, site = shared
    site.pages[PATH], before = failure, len(site.requests)
    job = ended(server, enqueue(server))
    assert (job["status"], job["code"], len(site.requests) - before) == ("error", code, calls)


def test_bad_requests(shared):
    http = shared[0].http
    replies = [
        http.post("/api/ai/enqueue", data={"action": "sing", "content": "a"}),
        http.post("/api/ai/enqueue", json={"action": "analyze", "content": " \r\n"}),
        http.post("/api/ai/enqueue", json={"action": "analyze", "content": 3}),
        http.get("/api/ai/poll?job_id=../x"),
        http.get(f"/api/ai/poll?job_id={'0' * 32}"),
    ]
    assert [(each.status_code, each.json()["ok"]) for each in replies] == [(400, False)] * 4 + [
        (404, False)
    ]


def test_with_no_key_the_route_says_so_at_once(server):
    reply = server.http.post("/api/ai/enqueue", json={"action": "analyze", "content": "a"})
    assert reply.status_code == 503
    assert "ANTHROPIC_API_KEY" in reply.json()["error"]


def test_calls_take_no_ocr_slot_survive_a_crash_and_are_erased(serve, site, gate):
    site.pages[PATH] = held(gate, streamed(CRITIQUE))
    server = serve("--workers", 1, "--claude-calls", 2, "--ai-keep", 4, **claude.variables(site))
    jobs = [enqueue(server) for _ in range(3)]
    until(lambda: len(site.requests) == 2)
    assert server.read(letter())["status"] == "done"
    assert sorted(poll(server, job)["status"] for job in jobs) == ["pending", "running", "running"]
    server.worker().kill()
    gate.set()
    assert ended(server, jobs[0])["status"] == "done"
    until(lambda: not any("_ai" in name for name in server.stored_files()))
    assert len(site.requests) == 5


@pytest.mark.live
def test_the_real_api(serve):
    server = serve(ANTHROPIC_API_KEY=os.environ["ANTHROPIC_API_KEY"])
    job_id = enqueue(server)
    job = until(lambda: (now := poll(server, job_id))["status"] in {"done", "error"} and now, 200)
    assert "facture" in job["rewrite"].lower()
