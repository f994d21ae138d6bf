"""Invented files of office programs."""

import struct

from tests.support.documents import zipped

WORD = (
    '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="urn:relationships">{}</w:document>'
)
_SECTOR, _SMALL_SECTOR, _SMALL_STREAM = 512, 64, 4096
_END, _FREE, _TABLE = -2, -1, -3


def docx(body, **more):
    return zipped({"word/document.xml": WORD.format(body), **more})


def paragraph(text, run="", own=""):
    return f"<w:p><w:pPr>{own}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def opendocument(body, styles="", master="", kind="text"):
    content = f"<automatic-styles>{styles}</automatic-styles><body><{kind}>{body}</{kind}></body>"
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": f'<d xmlns="urn:example">{content}</d>',
            "styles.xml": f'<d xmlns="urn:example">{master}</d>',
        },
        stored=True,
    )


class _Sectors:
    def __init__(self, size):
        self.size, self.content, self.table = size, b"", []

    def add(self, data):
        first, count = len(self.table), -(-len(data) // self.size)
        self.content += data.ljust(count * self.size, b"\0")
        self.table += [*range(first + 1, first + count), _END][:count]
        return first if count else _END

    def packed_table(self):
        return struct.pack(f"<{len(self.table)}i", *self.table)


def compound_file(tree):
    """Microsoft's container, of up to 60 kB. A dict in `tree` is a storage, and bytes a stream."""
    large, small, entries = _Sectors(_SECTOR), _Sectors(_SMALL_SECTOR), []

    def add(name, value):
        entries.append(
            entry := {"name": name, "next": _FREE, "child": _FREE, "start": 0, "size": 0}
        )
        index = len(entries) - 1
        entry["kind"] = 2 if isinstance(value, bytes) else 1 if index else 5
        if isinstance(value, bytes):
            sectors = small if len(value) < _SMALL_STREAM else large
            entry |= {"start": sectors.add(value), "size": len(value)}
        else:
            for child in (add(*item) for item in value.items()):
                entries[child]["next"], entry["child"] = entry["child"], child
        return index

    add("Root Entry", tree)
    entries[0] |= {"start": large.add(small.content), "size": len(small.content)}
    small_table = large.add(small.packed_table())
    small_table_sectors = len(large.table) - small_table if small.table else 0
    directory = large.add(b"".join(map(_directory_entry, entries)))
    large.table.append(_TABLE)
    numbers = 1, directory, 0, _SMALL_STREAM, small_table, small_table_sectors, _END, 0
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9i", 0x3E, 3, 0xFFFE, 9, 6, *numbers, len(large.table) - 1
    )
    return (
        header.ljust(_SECTOR, b"\xff")
        + large.content
        + large.packed_table().ljust(_SECTOR, b"\xff")
    )


def _directory_entry(entry):
    name = f"{entry['name']}\0".encode("utf-16-le")
    links = _FREE, entry["next"], entry["child"]
    return struct.pack(
        "<64sHBB3i36xiQ", name, len(name), entry["kind"], 1, *links, entry["start"], entry["size"]
    )
