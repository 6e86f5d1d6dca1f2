"""The toy games, and the linear program that solves them."""
