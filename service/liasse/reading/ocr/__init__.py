"""From pixels to words: find the lines, then read each with the engine that suits it."""
