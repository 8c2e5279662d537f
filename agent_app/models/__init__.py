"""Load each model once, on the right device, and run it. Heavy libraries are imported on first use."""
