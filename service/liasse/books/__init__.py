"""A folder's bills as a bookkeeper sees them: purchases and sales, VAT, accounts and entries."""
