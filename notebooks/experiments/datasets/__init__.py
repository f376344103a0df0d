"""Loaders of the data sets that the book measures on."""
