"""Work on a taxonomy: place terms, classify items, map it, check it, or build one."""
