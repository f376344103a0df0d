"""Rank a taxonomy's concepts: where does this term, item or concept belong?"""
