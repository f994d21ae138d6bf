"""Freeze what the installed Liasse stores and offers: python -m tests.released.freeze NAME

Run it once for a release, from that release's checkout. Every document here is invented.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.released.surface import commands, export_columns
from tests.support import claude
from tests.support.documents import FRENCH, encoded, letter, pdf, picture
from tests.support.extraction import OTHER_IBAN, invoice
from tests.support.processes import Server, address
from tests.support.sites import Site

FEED = b"<rss version='2.0'><channel><title>Annonces</title></channel></rss>"
CORRECTED = invoice(total="1 300,00").encode()
ANALYSED = (invoice("F-9", iban=OTHER_IBAN) + "\nÀ solder pour le 30 avril 2025.").encode()
PASSPORT = b"P<UTOERIKSSON<<ANNA<<<<<<<<<<<\nL898902C36UTO7408122F1204159ZE184226B<<<<<10"


def fill(server, site):
    server.http.post("/api/folders", json={"name": "Vente inventée", "folderHash": "demo"})
    server.read(CORRECTED, "corrigée.txt")
    typed = {"total": "999,00", "buyer": "", "seller": "Quillard et fils"}
    server.http.patch(f"{address(CORRECTED)}/fields", json=typed)
    server.read(ANALYSED, "analysée.txt", analyze="true")
    server.read(PASSPORT, "passeport.txt")
    server.read(encoded(picture(FRENCH).convert("1")), "scan.png", lang="fra")
    server.read(pdf(FRENCH, encrypt="sesame"), "verrouillé.pdf", password="sesame")
    server.upload(b"%PDF-1.4 broken", "cassé.pdf", wait=60)
    urls = [f"{site.url}/note", f"{site.url}/gone"]
    server.http.post("/api/fetch", json={"folderHash": "demo", "urls": urls})
    server.http.post("/api/folders/demo/feeds", json={"url": f"{site.url}/feed"})
    server.settled()


def replies(server):
    listing = server.listing()
    paths = ["/api/folders", "/api/config", "/api/search?q=notaire"]
    paths += [
        f"/api/folders/demo/{each}"
        for each in ("results", "results?view=summary", "checks", "checks?lang=fr", "feeds")
    ]
    paths += [
        f"/api/folders/demo/files/{result['fileHash']}/pages/1/words"
        for result in listing["results"]
    ]
    return {path: server.http.get(path).json() for path in paths}


def freeze(target, scratch):
    answer = claude.streamed(claude.analysis(dueDate="2025-04-30", total="9999.00"))
    site = Site({"/feed": FEED, "/note": b"Une note du 03/04/2025.", claude.PATH: answer})
    data, log, variables = scratch / "data", scratch / "log", claude.variables(site)
    server = Server(data, log, "--allow-hosts", site.host, **variables)
    fill(server, site)
    server.kill()
    server = Server(data, log, "--workers", 0)
    server.upload(letter("Pièce en attente"), "en attente.pdf")
    frozen = {
        "openapi": server.http.get("/openapi.json").json(),
        "replies": replies(server),
        "commands": commands(),
        "columns": export_columns(server),
    }
    server.kill()
    shutil.copytree(data, target / "data", ignore=shutil.ignore_patterns(".run"))
    for name, content in frozen.items():
        text = json.dumps(content, ensure_ascii=False, indent=1)
        (target / f"{name}.json").write_text(text + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        freeze(Path(__file__).parent / sys.argv[1], Path(directory))
