"""Coding texts by a user's own frame: learning from people's codes, tone, and audited counts."""
