"""The text that a web page shows. Nothing is fetched, and nothing is run."""

import re
from html.parser import HTMLParser

from w3lib.encoding import html_to_unicode

_UNSEEN = frozenset({"script", "style", "template", "noscript", "svg"})
_BREAKS = {
    **dict.fromkeys(("p", "h1", "h2", "h3", "h4", "h5", "h6", "title", "table", "pre", "hr"), 2),
    **dict.fromkeys(("div", "li", "tr", "dt", "dd", "ul", "ol", "blockquote", "address"), 1),
    **dict.fromkeys(("section", "article", "header", "footer", "nav", "caption", "figcaption"), 1),
}


def decode(content: bytes, content_type: str | None = None) -> str:
    """As a browser does, for which a page that says Latin-1 is in Windows-1252."""
    return html_to_unicode(content_type, content)[1]


class _Collector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen: str | None = None
        self._breaks = 0
        self._preformatted = False

    def handle_starttag(self, tag: str, _: object) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag == "br":
            self._breaks += 1
        elif tag in {"td", "th"}:
            self.pieces.append("\t")
        self._preformatted |= tag == "pre"
        self._breaks = max(self._breaks, _BREAKS.get(tag, 0))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = None
        self._preformatted &= tag != "pre"
        self._breaks = max(self._breaks, _BREAKS.get(tag, 0))

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if data.strip():
            self.pieces.append("\n" * self._breaks)
            self._breaks = 0
        self.pieces.append(data if self._preformatted else re.sub(r"\s+", " ", data))


def text_of(markup: str) -> str:
    collector = _Collector()
    collector.feed(markup)
    collector.close()
    return "".join(collector.pieces)
