"""The back end that solves on the processor, with kernels that numba compiles."""
