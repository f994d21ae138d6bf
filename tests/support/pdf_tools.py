import io
import subprocess

import pikepdf


def checked_text(content, directory):
    """What Poppler reads in a PDF that qpdf finds sound."""
    (path := directory / "checked.pdf").write_bytes(content)
    subprocess.run(["qpdf", "--check", path], check=True, capture_output=True)
    done = subprocess.run(["pdftotext", path, "-"], check=True, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout


def edited(content, change):
    """`change` is given the first page."""
    return edited_file(content, lambda document: change(document.pages[0]))


def edited_file(content, change):
    with pikepdf.open(io.BytesIO(content)) as document:
        change(document)
        document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def with_files(content, files, **catalogue):
    def attach(document):
        for name, data in files.items():
            document.attachments[name] = data
        for key, value in catalogue.items():
            document.Root[f"/{key}"] = value

    return edited_file(content, attach)
