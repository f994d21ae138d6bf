"""The data directory: the only code that knows a path. See docs/storage.md."""
