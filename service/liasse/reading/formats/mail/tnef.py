"""winmail.dat, in which Outlook may wrap a message's files ([MS-OXTNEF])."""

import struct

from liasse.decoding import decode
from liasse.errors import LiasseError
from liasse.reading.formats.text_content import Attachment, TextContent, skipped

SIGNATURE = b"\x78\x9f\x3e\x22"
_FIRST_ATTRIBUTE = 6
_HEADER = struct.Struct("<xH2xI")
_CHECKSUM_BYTES = 2
_BODY, _NEW_FILE, _FILE_NAME, _FILE_CONTENT = 0x800C, 0x9002, 0x8010, 0x800F


def read(wrapper: Attachment) -> TextContent:
    found, content, position = TextContent(), wrapper.content, _FIRST_ATTRIBUTE
    files: list[dict[int, bytes]] = []
    while position + _HEADER.size <= len(content):
        attribute, length = _HEADER.unpack_from(content, position)
        start = position + _HEADER.size
        value, position = content[start : start + length], start + length + _CHECKSUM_BYTES
        if len(value) < length:
            found.warnings.append(skipped(wrapper.name, LiasseError("corrupt.file")))
        elif attribute == _BODY:
            found.text = decode(value.rstrip(b"\0"))
        elif attribute in {_NEW_FILE, _FILE_NAME, _FILE_CONTENT}:
            if attribute == _NEW_FILE or not files or attribute in files[-1]:
                files.append({})
            files[-1][attribute] = value
    for file in files:
        name = decode(file.get(_FILE_NAME, b"").rstrip(b"\0")) or wrapper.name
        if _FILE_CONTENT in file:
            found.attachments.append(Attachment(name, file[_FILE_CONTENT]))
        else:
            found.warnings.append(skipped(name, LiasseError("unsupported.enclosed")))
    return found
