"""Equity on a board, and how much the next card pulls apart hands of like equity."""
