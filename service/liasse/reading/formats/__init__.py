"""One module for each format. Those with no pages of their own are set on A4 by `typeset`."""
