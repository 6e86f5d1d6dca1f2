"""How much the next card pulls apart hands of like equity: on one board, or on all of them."""
