"""Web pages and HTML mail. Nothing is fetched, and nothing is run."""
