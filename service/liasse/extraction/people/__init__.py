"""The people whom a paper names: their names in parts, their births and their roles."""
