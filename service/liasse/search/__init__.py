"""Finding words and numbers in the results, through an index that can always be made again."""
