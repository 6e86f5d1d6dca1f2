"""Opening from the small blind or the button against known villains."""
