"""Ranges: 1,326 weights, the text and files that hold them, and the filters that narrow them."""
