"""The edge: a user's text and paths become values here, and are checked once."""
