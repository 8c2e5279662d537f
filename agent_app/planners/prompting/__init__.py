"""What planners are told, and how their replies are read."""
