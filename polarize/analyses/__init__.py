"""The edge. Each library call reads its arguments here, once, and returns a Result."""
