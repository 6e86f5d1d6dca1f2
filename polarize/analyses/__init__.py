"""One short module for each library call."""
