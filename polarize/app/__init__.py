"""The local server behind `polarize app`. Only its own page calls it."""
