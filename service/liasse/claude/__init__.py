"""Asking Claude, and checking what it answers. Knows nothing of flags or folders."""
