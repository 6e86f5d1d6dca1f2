"""All that touches the insides of numba and llvmlite: compiling, its cache, threads, lanes."""
