"""Learns `extraction/weights.json` from invented papers and labelled folders, and measures it."""
