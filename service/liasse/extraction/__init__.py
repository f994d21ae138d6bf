"""From pages of words to entities, a type and fields. Knows nothing of HTTP, flags or paths."""
