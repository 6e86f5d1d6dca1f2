"""A user's options as a preflop table, and the ranges and spots that come from one."""
