"""What a player can take from a spot to the table."""
