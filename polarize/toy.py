"""The toy games, solved exactly."""

from polarize.games.toy_games import akq, akqj, beta, custom, zero_one
from polarize.games.toy_rules import cards, limit

__all__ = ["akq", "akqj", "beta", "cards", "custom", "limit", "zero_one"]
