"""Holds no source. setup.py puts second builds of the busiest kernels here, made for AVX2."""
