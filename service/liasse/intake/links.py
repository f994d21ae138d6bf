"""URLs as people give them, alone or in a list.

Every worker loads this module, so the HTTP library is left until there is a URL.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from liasse.errors import LiasseError

_LONGEST_URL = 4000
# Each `(?<!\s)` keeps a long run of spaces from being tried again at each of its places.
_LINE = re.compile(
    r"(?:(?P<id>[^:]{1,200}?)(?<!\s)\s*:\s*(?=[a-z]+://))??(?P<url>[a-z]+://.*?)(?:(?<!\s)\s+#.*)?",
    re.IGNORECASE,
)


class Link(NamedTuple):
    url: str
    id: str | None = None

    @property
    def host(self) -> str:
        import httpx2

        return httpx2.URL(self.url).netloc.decode()


def validate_url(written: str) -> str:
    import httpx2

    try:
        url = httpx2.URL(written.strip())
        is_valid = url.scheme in {"http", "https"} and 0 < (url.port or 1) < 2**16
        is_valid = is_valid and bool(re.fullmatch(r"[\w.:-]{1,253}", url.raw_host.decode()))
    except (httpx2.InvalidURL, UnicodeError):
        is_valid = False
    if not is_valid or len(written) > _LONGEST_URL:
        raise LiasseError("bad-request.url")
    if url.userinfo:
        raise LiasseError("bad-request.url-password")
    return str(url.copy_with(fragment=None))


def parse_list(lines: list[str]) -> Iterator[tuple[int, Link | LiasseError]]:
    """Each `id:url` or bare URL with its line's number, without blank lines and comments."""
    for number, written in enumerate(lines, 1):
        line = written.strip("\ufeff\u200b\0\x1a").strip().strip('"')
        if not line or line.startswith("#"):
            continue
        match = _LINE.fullmatch(line) if len(line) <= _LONGEST_URL else None
        yield number, _link_or_error(match) if match else LiasseError("bad-request.url")


def _link_or_error(line: re.Match[str]) -> Link | LiasseError:
    try:
        return Link(validate_url(line["url"]), line["id"])
    except LiasseError as error:
        return error
