"""A downloaded web page: its title and its article, without the menus around it."""

import re
from html import unescape

import trafilatura

from liasse.reading.formats import html

_TITLE = re.compile(r"<title[^<>]{0,200}>([^<]{0,1000})", re.IGNORECASE)


def article_of(content: bytes, content_type: str) -> str:
    markup = html.decode(content, content_type)
    article = trafilatura.extract(markup, include_comments=False)
    if not article:
        return html.text_of(markup)
    found = _TITLE.search(markup)
    title = " ".join(unescape(found[1]).split()) if found else ""
    return article if article.startswith(title) else f"{title}\n\n{article}"
