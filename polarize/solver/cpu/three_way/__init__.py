"""The kernels for three players, with exact card removal among all three hands."""
