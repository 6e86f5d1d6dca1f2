"""A function for each plot, from a result to a matplotlib figure."""
