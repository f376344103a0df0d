"""Taxonomies in tables: a module for each layout, and the writing of changed cells."""
