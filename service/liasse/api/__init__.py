"""The HTTP API. It moves bytes and reads state; it never reads a document."""
