"""A document as Markdown, from its saved pages."""
