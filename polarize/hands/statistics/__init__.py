"""How a player plays: the trackers' statistics, and ranges before the flop."""
