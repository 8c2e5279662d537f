"""Networks as published, on a GPU or a CPU."""
