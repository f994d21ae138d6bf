"""Who sells and who buys."""
