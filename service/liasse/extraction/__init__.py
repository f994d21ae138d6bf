"""From pages of words to entities, fields and checks. Knows nothing of HTTP, flags or paths."""
