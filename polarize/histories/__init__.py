"""A played hand, the choices in it, and its review."""
