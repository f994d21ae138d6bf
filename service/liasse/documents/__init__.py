"""Documents as people see them: their states and listings, and what people do to them."""
