"""Bytes, sheets, zips and TOML as plain values; whole writes; the cache. No poker."""
