"""Make sense of text that was read: rows, amounts, dates and labelled values."""
