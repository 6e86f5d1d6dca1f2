"""The small blind and the button against known villains, and the report on a table."""
