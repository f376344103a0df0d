"""Our own method: the same idea as the paper's, with steps that need no tuning."""
