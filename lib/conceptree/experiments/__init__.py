"""The papers' protocols and baselines. Only notebooks import this package."""
