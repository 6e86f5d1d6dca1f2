"""Ranges: 1,326 weights, their text, and the filters that narrow them."""
