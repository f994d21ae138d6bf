"""From bytes whose encoding nobody states to text."""

# What offices' programs write. Among all encodings, a lone "€" passes for a Hebrew letter.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "iso-8859-15", "mac-roman", "cp850", "cp1250", "iso-8859-2"),
    *("cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030"),
)


def decode(content: bytes) -> str:
    import chardet  # Slow to load, and only texts need it.

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    return content.decode(found["encoding"] or "utf-8", errors="replace")
