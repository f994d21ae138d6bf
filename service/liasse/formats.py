"""The kinds of file that Liasse reads, told by their content and never by their name."""

from enum import Enum
from pathlib import Path

from liasse.errors import LiasseError

_HEAD_BYTES = 8192


class Format(Enum):
    PDF = "pdf", "application/pdf"
    JPEG = "jpg", "image/jpeg"
    PNG = "png", "image/png"
    TIFF = "tiff", "image/tiff"

    def __init__(self, extension: str, mime_type: str) -> None:
        self.extension = extension
        self.mime_type = mime_type


_SIGNATURES = {
    Format.PDF: (b"%PDF-",),
    Format.JPEG: (b"\xff\xd8\xff",),
    Format.PNG: (b"\x89PNG\r\n\x1a\n",),
    Format.TIFF: (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
}


def identify(path: Path) -> Format:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if not head:
        raise LiasseError("empty", "The file is empty. Check that it was saved, and send it again.")
    for kind, signatures in _SIGNATURES.items():
        if head.startswith(signatures):
            return kind
    known = ", ".join(kind.name for kind in Format)
    raise LiasseError("unsupported", f"This kind of file cannot be read. Send one of: {known}.")
