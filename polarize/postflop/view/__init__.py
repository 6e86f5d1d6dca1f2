"""What to say of each result."""
