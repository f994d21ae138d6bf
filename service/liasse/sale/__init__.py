"""A property sale: its people, its deeds and its checklist."""
