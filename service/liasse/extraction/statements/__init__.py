"""A bank statement's lines and balances, read with no template and proved by their sum."""
