import subprocess


def checked_text(content, directory):
    """What Poppler reads in a PDF that qpdf finds sound."""
    (path := directory / "checked.pdf").write_bytes(content)
    subprocess.run(["qpdf", "--check", path], check=True, capture_output=True)
    done = subprocess.run(["pdftotext", path, "-"], check=True, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout
