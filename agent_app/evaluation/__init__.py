"""Score planners, settings and baselines on a file of cases."""
