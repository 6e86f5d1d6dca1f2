"""Solves that are kept in the cache, or sent to a cluster."""
