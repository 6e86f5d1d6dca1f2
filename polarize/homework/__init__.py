"""Preflop exercises, their marking, and the gradebook."""
