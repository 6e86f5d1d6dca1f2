"""The toy games, solved exactly."""

from polarize.theory.calls.toy import akq, akqj, beta, cards, custom, limit, zero_one

__all__ = ["akq", "akqj", "beta", "cards", "custom", "limit", "zero_one"]
