import pytest

from liasse.intake.feeds import entries_of
from tests.support.processes import run
from tests.support.sites import held
from tests.support.waiting import until

FEEDS = "/api/folders/demo/feeds"
CHECKED = f"{FEEDS}?wait=20"


def rss(*names):
    items = "".join(
        f"<item><title>{n}</title><link>/{n}</link><guid isPermaLink='false'>{n}</guid></item>"
        for n in names
    )
    content = f"<rss version='2.0'><channel><title>Annonces</title>{items}</channel></rss>".encode()
    tag = f'"{len(names)}"'
    return lambda visit: (
        (304, {}, b"")
        if visit.headers.get("if-none-match") == tag
        else (200, {"ETag": tag}, content)
    )


def test_each_entry_is_fetched_once_as_robots_allow(serve, site, data):
    site.pages = {
        "/feed": rss("a", "b", "private"),
        "/broken": rss(),
        "/robots.txt": b"User-agent: *\nDisallow: /priv*\nCrawl-delay: 1",
        **{f"/{name}": f"Annonce {name}".encode() for name in "abc"},
    }
    flags = ("--allow-hosts", site.host, "--feed-interval", 3)
    server = serve(*flags)
    server.logged("worker started")
    added = server.http.post(CHECKED, json={"url": f"{site.url}/feed"})
    assert (added.status_code, added.json()["title"]) == (201, "Annonces")
    assert run("feeds", "demo", "--add", f"{site.url}/broken", "--data-dir", data).returncode == 0
    site.pages["/broken"] = b"<html>No longer a feed"
    until(lambda: server.listing()["count"] == 2 and server.listing()["errors"])
    assert [each["error"]["code"] for each in server.listing()["errors"]] == ["robots-disallowed"]
    assert abs(site.requests_to("/a")[0].time - site.requests_to("/b")[0].time) >= 1
    until(lambda: "if-none-match" in site.requests_to("/feed")[-1].headers)
    until(lambda: server.http.post(CHECKED, json={"url": f"{site.url}/broken"}).status_code == 422)
    broken, sound = server.http.get(FEEDS).json()["feeds"]
    assert (broken["lastError"]["code"], sound["lastError"], sound["title"]) == (
        "not-a-feed",
        None,
        "Annonces",
    )

    server.kill()
    site.pages["/feed"] = rss("c", "a", "b", "private")
    server = serve(*flags)
    until(lambda: server.listing()["count"] == 3)
    assert [len(site.requests_to(f"/{name}")) for name in ("a", "b", "c", "private")] == [
        1,
        1,
        1,
        0,
    ]
    assert server.http.delete(FEEDS, params={"url": sound["url"]}).status_code == 204
    assert run("feeds", "demo", "--data-dir", data).stdout.count("\n") == 1


def test_a_wrong_address_is_refused_and_not_kept(server, site):
    until(lambda: server.http.get("/health").json()["workers"])
    refusal = server.http.post(CHECKED, json={"url": site.url})
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (422, "forbidden-host")
    command = run("feeds", "demo", "--add", site.url, "--data-dir", server.data)
    assert (command.returncode, "is private" in command.stderr) == (1, True)
    assert server.http.get(FEEDS).json()["feeds"] == []
    unchecked = server.http.post(FEEDS, json={"url": site.url})
    assert (unchecked.status_code, unchecked.json()["lastPolled"]) == (201, None)


def test_entries_wait_for_room_in_the_queue_and_go_with_their_subscription(serve, site, gate):
    site.pages = {"/feed": rss(*"abcde"), "/robots.txt": held(gate, b"")}
    server = serve("--allow-hosts", site.host, "--max-queue", 3)
    server.logged("worker started")
    feed = {"url": f"{site.url}/feed"}

    def owed():
        return {each["fileName"][-1]: each["fileHash"] for each in server.listing()["pending"]}

    assert server.http.post(CHECKED, json=feed).json()["waitingEntries"] == 2
    assert owed().keys() == set("abc")

    for name in "ab":
        server.http.delete(f"/api/folders/demo/files/{owed()[name]}")
    site.pages["/feed"] = rss()
    assert server.http.post(CHECKED, json=feed).json()["waitingEntries"] == 0
    assert owed().keys() == set("cde")

    server.http.delete(f"/api/folders/demo/files/{owed()['c']}")
    server.http.post("/api/fetch", json={"folderHash": "demo", "urls": [f"{site.url}/e"]})
    server.http.delete(FEEDS, params=feed)
    assert owed().keys() == {"e"}


ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>urn:x:1</id>{}</entry></feed>'
RSS = '<rss version="2.0"><channel><item>{}</item></channel></rss>'
ENCLOSED = '<enclosure url="/a.pdf" type="application/pdf" length="1"/>'


def links_in(feed):
    found = entries_of(feed.encode(), "https://site.example/feeds/x.xml", "application/xml")
    return list(found.links.values())


@pytest.mark.parametrize(
    ("feed", "paths"),
    [
        (ATOM.format('<link type="application/pdf" href="/a.pdf"/>'), ["/a.pdf"]),
        (
            ATOM.format('<link rel="enclosure" href="/a.pdf"/><link rel="self" href="/x"/>'),
            ["/a.pdf"],
        ),
        (ATOM.format('<link href="../page"/><link rel="related" href="/other"/>'), ["/page"]),
        (RSS.format(f"<guid>a-41</guid>{ENCLOSED}"), ["/a.pdf"]),
        (RSS.format("<guid>https://site.example/page</guid>"), ["/page"]),
        (RSS.format(f"<link>/page</link>{ENCLOSED}"), ["/page", "/a.pdf"]),
        (RSS.format('<link>/page</link><enclosure url="/a.jpg" type="image/jpeg"/>'), ["/page"]),
    ],
)
def test_what_an_entry_leads_to(feed, paths):
    assert [link.url for link in links_in(feed)] == [f"https://site.example{p}" for p in paths]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ('<title type="html">&lt;b&gt;Baux&lt;/b&gt; &amp;amp; ventes</title>', "Baux & ventes"),
        ("<title>Si a &lt; b</title>", "Si a < b"),
    ],
)
def test_a_title_is_text(title, text):
    assert links_in(ATOM.format(f'{title}<link href="/a"/>'))[0].id == text


@pytest.mark.parametrize(
    ("robots", "code"),
    [
        ((501, {}, b""), "fetch-failed"),
        (b"User-agent: *\nDisallow: /a\n" + b"# A long file.\n" * 100_000, "robots-disallowed"),
    ],
    ids=["server error", "long file"],
)
def test_robots_that_cannot_be_read_whole_do_not_allow_everything(serve, site, robots, code):
    site.pages = {"/feed": rss("a"), "/robots.txt": robots, "/a": b"Annonce"}
    server = serve("--allow-hosts", site.host, "--tries", 1)
    server.http.post(CHECKED, json={"url": f"{site.url}/feed"})
    [failure] = until(lambda: server.listing()["errors"])
    assert (failure["error"]["code"], site.requests_to("/a")) == (code, [])
