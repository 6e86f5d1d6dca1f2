"""Where a player loses most, over thousands of hands."""
