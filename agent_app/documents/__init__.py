"""Make sense of text that was read: rows, tables, bills and labelled values."""
