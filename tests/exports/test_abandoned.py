"""Exports that hang, on a saved page that is a pipe, and whose callers leave."""

import os
import socket

from liasse.store.paths import DataDir
from tests.support.documents import pdf
from tests.support.processes import sha256


def start_export(server, folder):
    address = server.http.base_url
    caller = socket.create_connection((address.host, address.port))
    caller.sendall(
        f"GET /api/folders/{folder}/export.pdf HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    )
    return caller


def test_an_export_has_no_name_on_disk_and_stops_when_its_caller_leaves(server):
    data, content = DataDir(server.data), pdf("Une page assez longue pour être lue telle quelle")
    pipes = []
    for folder in ("one", "two"):
        server.read(content, folder=folder)
        page = data.folder(folder).document(sha256(content)).page(1)
        page.unlink()
        os.mkfifo(page)
        with start_export(server, folder):
            pipes.append(page.open("wb"))  # It returns once the export is reading there.
            page.unlink()
            assert [each for each in data.uploads.iterdir() if each.is_file()] == []
    with pipes[0], pipes[1]:
        assert server.http.get("/api/folders/one/export.csv", timeout=60).status_code == 200
