"""The fast solve: a flop against a stand-in for its turns and rivers, with hands in buckets."""
