"""The store of hands, in DuckDB."""
