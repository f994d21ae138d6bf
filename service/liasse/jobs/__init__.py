"""Workers: they claim flags, and run pages in processes that can be killed."""
