"""Office papers drawn from a seed, with their exact truth, to train the reading of fields.

All firms, people, accounts and numbers are invented. A likeness to a real one is chance.
"""
