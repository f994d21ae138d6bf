"""Which papers each bank line pays."""
