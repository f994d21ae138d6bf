"""What papers say of a property: its surveys, its age and its traits. The law is French."""
