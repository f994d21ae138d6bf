"""The queue, which is nothing more than the flags on disk. It treats every kind of job alike."""
