import gzip
from itertools import pairwise

import pytest

from tests.support.documents import letter
from tests.support.processes import run, sha256
from tests.support.sites import held, in_turn
from tests.support.waiting import until

STORY = "Le conseil a voté hier soir la réfection du pont, après un débat sur son coût en €. "
PAGE = f"""<html><head><title>Le pont</title></head><body>
<nav><ul><li><a href="/">Accueil</a></li><li><a href="/c">Abonnement</a></li></ul></nav>
<article><p>{STORY * 3}</p><p>Les travaux commenceront en mai. {STORY}</p></article>
<footer>Mentions légales</footer></body></html>"""


def fetch(server, *urls):
    reply = server.http.post("/api/fetch", json={"folderHash": "demo", "urls": list(urls)})
    assert reply.status_code == 202
    return reply.json()


def redirect(to):
    return 302, {"Location": to}, b""


def gaps(site):
    return [later.time - earlier.time for earlier, later in pairwise(site.requests)]


def test_downloads_are_read_with_no_gap_in_has_pending(serve, site):
    site.pages = {
        "/old": redirect("/acte.pdf"),
        "/acte.pdf": letter(),
        "/news": (
            200,
            {"Content-Type": "text/html; charset=iso-8859-15"},
            PAGE.encode("iso-8859-15"),
        ),
        **{f"/{n}": f"Note {n}".encode() for n in range(30)},
    }
    server = serve("--allow-hosts", site.host)
    urls = [f"{site.url}/{path}" for path in ("old", "news", *range(30))]
    assert [each["line"] for each in fetch(server, "nonsense", *urls)["refused"]] == [1]
    while (listing := server.listing())["hasPending"]:
        assert listing["errors"] == []
    results = {each["fileName"]: each for each in listing["results"]}
    assert len(results) == 32
    events = server.http.get("/api/folders/demo/history").json()["events"]
    assert {each["fileName"] for each in events if each.get("via") == "download"} == {*results}
    assert (results["acte.pdf"]["fileHash"], results["acte.pdf"]["source"]["url"]) == (
        sha256(letter()),
        urls[0],
    )
    text = results["Le pont"]["text"]
    assert text.startswith("Le pont")
    assert ("€" in text, "Abonnement" in text, "Mentions" in text) == (True, False, False)
    assert site.requests[0].headers["user-agent"].startswith("Liasse/")


def test_a_huge_list_gets_a_short_and_final_answer(server, site):
    accepted = fetch(server, *["nonsense"] * 5000, site.url)
    assert (len(accepted["refused"]), accepted["refusedCount"]) == (1000, 5000)
    urls = [f"{site.url}/{number}" for number in range(10_001)]
    refusal = server.http.post("/api/fetch", json={"folderHash": "demo", "urls": urls})
    assert (refusal.status_code, "Split it" in refusal.text) == (413, True)


def test_cookies_follow_redirects_and_downloads_have_their_names(serve, site):
    names = "attachment; filename=releve.pdf; filename*=UTF-8''relev%C3%A9.pdf"
    site.pages = {
        "/door": (302, {"Location": "/file", "Set-Cookie": "pass=1; Path=/"}, b""),
        "/file": lambda visit: (
            (200, {"Content-Disposition": names}, letter())
            if visit.headers.get("cookie") == "pass=1"
            else (403, {}, b"")
        ),
        "/news": (200, {"Content-Type": "text/html; charset=utf-8"}, PAGE.encode()),
    }
    server = serve("--allow-hosts", site.host)
    fetch(server, f"{site.url}/door", f"{site.url}/news")
    assert {each["fileName"] for each in server.settled()["results"]} == {"relevé.pdf", "Le pont"}


def test_each_failure_shows_with_its_url_and_cause(serve, site, new_site, gate):
    unlisted = new_site({"/": letter()})
    site.pages = {
        "/loop": redirect("/loop"),
        "/inside": redirect(unlisted.url),
        "/scheme": redirect("ftp://127.0.0.1/"),
        "/bomb": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 2**25)),
        "/slow": held(gate, b"late"),
        "/binary": b"\0\1\2",
    }
    server = serve(
        "--allow-hosts", site.host, "--max-upload-mb", 1, "--fetch-timeout", 3, "--tries", 1
    )
    fetch(server, unlisted.url, *(site.url + path for path in [*site.pages, "/gone"]))
    codes = {
        each["url"].removeprefix(site.url): each["error"]["code"]
        for each in server.settled()["errors"]
    }
    assert codes == {
        **dict.fromkeys(["/loop", "/scheme", "/gone"], "fetch-failed"),
        **dict.fromkeys(["/inside", unlisted.url], "forbidden-host"),
        "/bomb": "too-large",
        "/slow": "fetch-timeout",
        "/binary": "unsupported",
    }
    assert unlisted.requests == []

    site.pages["/gone"] = letter()
    place = next(each for each in server.listing()["errors"] if each["url"].endswith("/gone"))
    server.http.post(f"/api/folders/demo/files/{place['fileHash']}/retry")
    assert server.settled()["count"] == 1


def test_a_gap_holds_across_workers_redirects_retries_and_kills(serve, start, site):
    site.pages = {
        "/a": redirect("/b"),
        "/b": b"Note b",
        "/c": in_turn((500, {}, b""), b"Note c"),
        "/d": b"Note d",
    }
    flags = ("--workers", 1, "--allow-hosts", "127.0.0.1", "--host-delays", "127.0.0.1=0.8")
    server = serve(*flags)
    other = start("worker", *flags)
    other.logged("worker started")
    fetch(server, *(site.url + path for path in ("/a", "/c", "/d")))
    until(lambda: len(site.requests) >= 2)
    server.worker().kill()
    other.kill()
    assert server.settled()["count"] == 3
    assert min(gaps(site)) >= 0.8


def test_a_host_gets_six_connections_and_holds_up_no_other(serve, start, site, new_site, gate):
    site.pages = {f"/{n}": held(gate, f"Note {n}".encode()) for n in range(10)}
    quick = new_site({"/": letter()})
    server = serve("--allow-hosts", "127.0.0.1")
    start("worker", "--workers", 1, "--allow-hosts", "127.0.0.1").logged("worker started")
    fetch(server, *(site.url + path for path in site.pages), quick.url)
    until(lambda: server.listing()["count"] == 1 and len(site.requests) >= 6)
    assert len(site.requests) == 6
    gate.set()
    assert server.settled()["count"] == 11


def test_retry_after_slows_the_whole_host(serve, site):
    site.pages = {"/a": in_turn((429, {"Retry-After": "3"}, b""), b"Note a"), "/b": b"Note b"}
    server = serve("--allow-hosts", site.host)
    fetch(server, f"{site.url}/a")
    server.logged("job postponed")
    fetch(server, f"{site.url}/b")
    assert server.settled()["count"] == 2
    assert gaps(site)[0] >= 3


@pytest.fixture
def listed(site, tmp_path):
    site.pages = {"/feed": b"<?xml version='1.0'?><rss version='2.0'/>", "/acte": letter()}
    lines = [
        "\ufeff# sources",
        f"../12:{site.url}/feed",
        "",
        f" {site.url}/acte ",
        "oops",
        f"9:{site.url}/gone",
    ]
    (tmp_path / "list.txt").write_bytes("\r\n".join(lines).encode())
    return tmp_path / "list.txt"


def test_the_command_saves_a_list(listed, site, data, tmp_path):
    done = run(
        "fetch", listed, "--out", tmp_path / "out", "--delay", "127.0.0.1=0.3", "--data-dir", data
    )
    assert (done.returncode, done.stderr.partition(":")[0]) == (1, "line 5")
    assert [line.split("\t")[0] for line in done.stdout.splitlines()] == ["ok", "ok", "failed"]
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["_12.xml", "acte.pdf"]
    assert min(gaps(site)) >= 0.3


def test_the_command_waits_as_a_job_does_when_a_site_asks_it_to(site, data, tmp_path):
    busy = (429, {"Retry-After": "0"}, b"")
    site.pages = {"/a.pdf": in_turn(*[busy] * 4, letter())}
    (listing := tmp_path / "list.txt").write_text(f"{site.url}/a.pdf")
    run("fetch", listing, "--out", tmp_path / "out", "--data-dir", data)
    assert (tmp_path / "out" / "a.pdf").read_bytes() == letter()


def test_the_command_reads_a_list_into_a_folder(listed, data):
    done = run("fetch", listed, "--folder", "demo", "--data-dir", data)
    assert f"ok\t{len(letter())} bytes" in done.stdout
    assert "404" in done.stdout
    assert (data / "cache" / "demo" / f"{sha256(letter())}.json").exists()
