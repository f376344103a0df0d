"""Cleaning, words and stop words, for both methods."""
