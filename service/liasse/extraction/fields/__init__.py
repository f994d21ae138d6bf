"""The rules that find fields on a page, for the types in `papers/` to use."""
