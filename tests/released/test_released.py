"""What each release stored still opens, and what it offered is still there."""

import json
import os
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from tests.released.surface import commands, export_columns, promises
from tests.support import claude
from tests.support.processes import run

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/openapi.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, data):
    shutil.copytree(request.param / "data", data, dirs_exist_ok=True)
    # Git keeps no times, and search hits that tie come in the order of their results' times.
    for result in data.glob("cache/*/*.json"):
        written = datetime.fromisoformat(json.loads(result.read_text())["timestamp"]).timestamp()
        os.utime(result, (written, written))
    return lambda name: json.loads((request.param / f"{name}.json").read_text())


def without_additions(new, old):
    """`new`, less the keys that `old` does not have."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_additions(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


def with_corrected_values_unplaced(reply):
    """The first release gave a corrected value the box of the wrong one."""
    if isinstance(reply, list):
        return list(map(with_corrected_values_unplaced, reply))
    if not isinstance(reply, dict):
        return reply
    if reply.get("source") == "user":
        return reply | {"page": None, "box": None}
    return {key: with_corrected_values_unplaced(value) for key, value in reply.items()}


def values(result):
    return {name: (field["value"], field["source"]) for name, field in result["fields"].items()}


def test_its_data_gives_the_same_replies_and_is_left_as_it_is(release, serve, data):
    before = {path: path.read_bytes() for path in (data / "uploads").rglob("*") if path.is_file()}
    server = serve("--workers", 0, "--orphan-age", 10**10)
    for path, reply in with_corrected_values_unplaced(release("replies")).items():
        assert without_additions(server.http.get(path).json(), reply) == reply, path
    assert {path: path.read_bytes() for path in before} == before
    assert run("doctor", "--data-dir", data).returncode == 0


def test_its_owed_job_runs_and_its_uploads_make_the_cache_again(release, serve, data, site):
    frozen = release("replies")["/api/folders/demo/results"]
    server = serve("--feed-interval", 10**10, **claude.variables(site))
    [owed] = frozen["pending"]
    assert owed["jobId"] in [result["jobId"] for result in server.settled()["results"]]

    shutil.rmtree(data / "cache")
    run("retry", "--all", "--data-dir", data)
    again = {result["fileHash"]: result for result in server.settled()["results"]}
    for result in frozen["results"]:
        new = again[result["fileHash"]]
        for name, (value, source) in values(result).items():
            # Better rules may find by themselves what Claude had to.
            assert values(new).get(name) in {
                (value, source),
                (value, source.replace("claude", "text")),
            }
        for key in ("fileName", "source", "options", "text", "corrections", "analysis"):
            assert without_additions(new.get(key), result.get(key)) == result.get(key)
    assert site.requests == []


def test_no_route_key_enum_flag_or_column_is_lost(release, serve):
    server = serve("--workers", 0)
    assert promises(release("openapi")) - promises(server.http.get("/openapi.json").json()) == set()
    for name, flags in release("commands").items():
        assert set(flags) <= set(commands()[name])
    columns = export_columns(server)
    for sheet, headings in release("columns").items():
        assert columns[sheet][: len(headings)] == headings


def test_its_results_are_one_paper_each_which_can_be_approved(release, serve):
    server = serve("--workers", 0, "--orphan-age", 10**10)
    frozen = release("replies")["/api/folders/demo/results"]["results"]
    for old, result in zip(frozen, server.listing()["results"], strict=True):
        [paper] = result["papers"]
        assert (paper["review"], values(paper)) == ("to-check", values(old))
        route = f"/api/folders/demo/files/{old['fileHash']}/papers/1"
        approved = server.http.patch(route, json={"review": "approved"}).json()
        assert (approved["papers"][0]["review"], values(approved)) == ("approved", values(old))
        assert approved.get("corrections") == old.get("corrections")
