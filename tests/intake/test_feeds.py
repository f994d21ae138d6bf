from tests.support.processes import run
from tests.support.waiting import until

FEEDS = "/api/folders/demo/feeds"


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
        "/broken": b"<html>Not a feed",
        "/robots.txt": b"User-agent: *\nDisallow: /priv*\nCrawl-delay: 1",
        **{f"/{name}": f"Annonce {name}".encode() for name in "abc"},
    }
    flags = ("--allow-hosts", site.host, "--feed-interval", 3)
    server = serve(*flags)
    assert server.http.post(FEEDS, json={"url": f"{site.url}/feed"}).status_code == 201
    run("feeds", "demo", "--add", f"{site.url}/broken", "--data-dir", data)
    until(lambda: server.listing()["count"] == 2 and server.listing()["errors"])
    assert [each["error"]["code"] for each in server.listing()["errors"]] == ["robots-disallowed"]
    assert abs(site.requests_to("/a")[0].time - site.requests_to("/b")[0].time) >= 1
    until(lambda: "if-none-match" in site.requests_to("/feed")[-1].headers)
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
