"""A downloaded web page: its title and its article, without the menus around it."""

import trafilatura
from selectolax.lexbor import LexborHTMLParser

from liasse.reading.formats.html.styles import apply_styles
from liasse.reading.formats.html.text import decode, text_of, title_of
from liasse.reading.formats.text_content import TextContent


def read(content: bytes, content_type: str) -> TextContent:
    tree = LexborHTMLParser(decode(content, content_type))
    hidden, title = apply_styles(tree), title_of(tree)
    article = trafilatura.extract(tree.html, include_comments=False) or text_of(tree)
    text = article if article.lstrip().startswith(title) else f"{title}\n\n{article}"
    return TextContent(text, hidden=hidden)
