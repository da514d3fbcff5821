"""Which deals a survey takes, and how their numbers become boards."""
