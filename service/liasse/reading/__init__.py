"""From a file's bytes to pages of words with boxes. Knows nothing of HTTP, flags or folders."""
