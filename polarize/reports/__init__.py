"""Show a result: in the terminal, as files, as plots, as a page, in a notebook."""
