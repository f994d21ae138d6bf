"""Finding tables among a page's words and rules. All lengths are on the page laid level."""
