"""How strong a hand is, what kind of hand it is, and what kind of board it is on."""
