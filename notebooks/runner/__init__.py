"""The machinery behind run.py."""
