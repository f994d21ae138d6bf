"""Remote sites, stood in for on loopback."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class SiteRequest:
    path: str
    headers: dict
    body: bytes
    time: float


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


class Site:
    """`pages` maps a path to bytes, to (status, headers, bytes), or to a function."""

    def __init__(self, pages=None):
        self.pages, self.requests = pages or {}, []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                headers = {name.lower(): value for name, value in self.headers.items()}
                site.requests.append(visit := SiteRequest(self.path, headers, body, time.time()))
                status, headers, content = site.answer(visit)
                with suppress(OSError):
                    self.send_response(status)
                    for name, value in {"Content-Length": len(content), **headers}.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(content)

            do_POST = do_GET  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def answer(self, visit):
        page = self.pages.get(visit.path.partition("?")[0], (404, {}, b""))
        while callable(page):
            page = page(visit)
        return (200, {}, page) if isinstance(page, bytes) else page

    def requests_to(self, path):
        return [visit for visit in self.requests if visit.path == path]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def in_turn(*pages):
    """Each once, and the last from then on."""
    waiting = list(pages)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def held(gate, page):

    def answer(_):
        gate.wait(100)
        return page

    return answer
