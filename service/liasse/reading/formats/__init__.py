"""Files that hold text but no pages: DOCX, ODT, HTML, e-mail and plain text."""
