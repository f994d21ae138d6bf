"""Documents that arrive by themselves: from URLs, from feeds and from an inbox."""
