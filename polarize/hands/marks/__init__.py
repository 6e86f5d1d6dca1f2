"""A played decision beside the solution."""
