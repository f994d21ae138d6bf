"""From pages of words to entities. Knows nothing of HTTP, flags or folders."""
