"""The game before the flop for the whole table, and what a flop is worth in it."""
