"""Users' own recipes and tools, as operators of a program."""
