"""What a download is called."""

import re
from email.message import Message
from email.utils import collapse_rfc2231_value
from html import unescape
from pathlib import Path

import httpx2
from w3lib.encoding import html_to_unicode

_TITLE = re.compile(r"<title[^<>]{0,200}>([^<]{1,1000})", re.IGNORECASE)
_HEAD_BYTES = 2**18
_LONGEST_TITLE = 200


def download_name(url: httpx2.URL, reply: httpx2.Response, file: Path) -> str:
    last_step = url.path.rstrip("/").rpartition("/")[2]
    return _given_name(reply) or _title(reply, file) or last_step or url.host


def _given_name(reply: httpx2.Response) -> str:
    """`filename` is often only a stand-in for `filename*`, which can have accents."""
    headers = Message()
    headers["Content-Disposition"] = reply.headers.get("content-disposition", "")
    parameters = headers.get_params([], header="Content-Disposition")
    names = [value for key, value in parameters if key == "filename"]
    name = max(names, key=lambda each: isinstance(each, tuple), default="")
    return collapse_rfc2231_value(name).strip()


def _title(reply: httpx2.Response, file: Path) -> str:
    content_type = reply.headers.get("content-type", "")
    if "html" not in content_type.lower():
        return ""
    with file.open("rb") as page:
        found = _TITLE.search(html_to_unicode(content_type, page.read(_HEAD_BYTES))[1])
    return " ".join(unescape(found[1]).split())[:_LONGEST_TITLE] if found else ""
