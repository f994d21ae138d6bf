"""Documents and folders as files to hand over. One document at a time is in memory."""
