"""The toy games, the four parts of EV, and play against known calls."""
