"""A document's type, and the fields of invoices, credit notes and receipts."""
