"""The parts of scripts/fit_flop_values.py."""
