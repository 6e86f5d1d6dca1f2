"""Text and paths as values."""
