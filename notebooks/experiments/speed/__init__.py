"""Benchmarks. Ratios are of processor time on one thread, so that other work does not bend them."""
