"""The lines of a bill, as its pages print them."""
