"""ZIP archives, within limits that hold for a whole document however they are nested."""

import io
import zipfile
import zlib
from collections.abc import Callable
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
            raise LiasseError("too-large.file-count")

    def take_bytes(self, count: int) -> None:
        if count > self.size:
            raise LiasseError("too-large.unpacked")
        self.size -= count


def _is_a_users_file(name: str) -> bool:
    return not name.startswith("__MACOSX/") and not name.endswith((".DS_Store", "Thumbs.db"))


def members(
    content: bytes, limits: UnpackLimits, wanted: Callable[[str], object] = _is_a_users_file
) -> list[Attachment]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [each for each in archive.infolist() if wanted(each.filename)]
            if any(each.flag_bits & 1 for each in entries):
                raise LiasseError("encrypted.archive")
            limits.take_bytes(sum(each.file_size for each in entries))
            return [
                # With a size: an entry that lies about its own is not unpacked any further.
                Attachment(each.filename, archive.open(each).read(each.file_size))
                for each in entries
                if not each.is_dir()
            ]
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError, OSError, ValueError):
        raise LiasseError("corrupt.file") from None
