"""The rules of betting: sizes, actions, lines and the tree that they make."""
