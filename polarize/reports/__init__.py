"""What shows any result: blocks, the terminal, the page, and the plots' style."""
