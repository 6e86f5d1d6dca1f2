"""The figures behind the interactive parts of the pages and the app, as plain data."""
