"""Hold'em from a flop, a turn or a river, by counterfactual regret minimization."""
