"""ZIP archives, within limits that hold for a whole document however they are nested."""

import io
import lzma
import zipfile
import zlib
from dataclasses import dataclass

from liasse.errors import LiasseError
from liasse.reading.formats.text_content import Attachment


@dataclass
class UnpackLimits:
    files: int = 200
    size: int = 200 * 2**20

    def take_file(self) -> None:
        self.files -= 1
        if self.files < 0:
            raise LiasseError("too-large.file-count", others=0)

    def take_bytes(self, count: int) -> None:
        if count > self.size:
            raise LiasseError("too-large.unpacked")
        self.size -= count


def _is_a_users_file(name: str) -> bool:
    return not name.startswith("__MACOSX/") and not name.endswith(
        (".DS_Store", "Thumbs.db", "desktop.ini")
    )


def members(content: bytes, limits: UnpackLimits, password: str | None = None) -> list[Attachment]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            archive.setpassword((password or "").encode())
            entries = [
                e for e in archive.infolist() if not e.is_dir() and _is_a_users_file(e.filename)
            ]
            limits.take_bytes(sum(each.file_size for each in entries))
            # With a size: an entry that lies about its own is not unpacked any further.
            return [Attachment(e.filename, archive.open(e).read(e.file_size)) for e in entries]
    except NotImplementedError:
        raise LiasseError("unsupported.archive-method") from None
    except RuntimeError:  # What zipfile raises for a missing or wrong password.
        raise LiasseError("encrypted.archive") from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError):
        raise LiasseError("corrupt.file") from None
