"""Toy games and their linear program, the parts of EV, and play against known calls."""
