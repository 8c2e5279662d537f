"""The learned reader, which turns a question in any of the languages into a program."""
