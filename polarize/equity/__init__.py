"""Exact and sampled equity of weighted ranges."""
