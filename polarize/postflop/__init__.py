"""A solved spot, node by node, with the reasons for each hand's play."""
