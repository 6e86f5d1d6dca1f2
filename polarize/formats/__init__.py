"""Bytes or text to a value, and back. Nothing here knows a path."""
