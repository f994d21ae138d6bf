"""PDFs, through PDFium. It is not thread-safe: one thread a process."""
