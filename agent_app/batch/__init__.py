"""One question over a folder: list it, run each picture, keep the rows, and write them out."""
