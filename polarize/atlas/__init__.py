"""Two ranges on every flop, solved or not."""
