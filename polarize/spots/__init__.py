"""What features share: a user's options as a spot or a table, their files, and kept solves."""
