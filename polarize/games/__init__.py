"""Betting games, toy and real: one description, two solvers, and the parts of EV."""
