import os

from tests.support.documents import letter
from tests.support.processes import sha256
from tests.support.waiting import until


def test_files_leave_the_inbox_once_they_are_whole_and_stored(serve, tmp_path):
    inbox = tmp_path / "inbox"
    (tray := inbox / "Succession Mu\u0308ller").mkdir(parents=True)
    (tray / os.fsdecode("reçu.pdf".encode("cp1252"))).write_bytes(letter("early"))
    (tray / "scan.pdf.part").write_bytes(letter("temporary"))
    (tray / "program.exe").write_bytes(b"MZ\0\1\2")
    (tray / "link.pdf").symlink_to(tray / "scan.pdf.part")
    (tray / "paused.pdf").write_bytes(letter("paused")[:400])
    with (tray / "open.txt").open("wb", buffering=0) as still_open:
        still_open.write(b"First half, ")
        server = serve("--inbox", inbox, "--inbox-quiet", 1, "--workers", 0)
        until(lambda: (inbox / "_refused" / tray.name / "program.exe").exists())
        until(lambda: len(list(tray.iterdir())) == 4)
        still_open.write(b"second half")
    (tray / "paused.pdf").write_bytes(letter("paused"))
    until(lambda: {path.name for path in tray.iterdir()} == {"scan.pdf.part", "link.pdf"})

    (folder,) = server.http.get("/api/folders").json()["folders"]
    assert folder["name"] == "Succession Müller"
    stored = {
        each["fileName"]: each["fileHash"]
        for each in server.listing(folder["folderHash"])["pending"]
    }
    whole = {
        "reçu.pdf": letter("early"),
        "paused.pdf": letter("paused"),
        "open.txt": b"First half, second half",
    }
    assert stored == {name: sha256(content) for name, content in whole.items()}
    events = server.http.get(f"/api/folders/{folder['folderHash']}/history").json()["events"]
    assert {each["fileName"] for each in events if each.get("via") == "inbox"} == {*whole}
    assert "cannot be read" in (inbox / "_refused" / tray.name / "program.exe.why.txt").read_text()
