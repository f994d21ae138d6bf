"""One module for each family of entities. Every pattern is bounded, so time follows length."""
