"""Networks converted for a CPU."""
