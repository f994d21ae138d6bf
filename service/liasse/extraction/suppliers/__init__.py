"""Learning a supplier from a paper that a person has checked, and reading its others by it."""
