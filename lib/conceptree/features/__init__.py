"""Trees of named directions: embed, score words, cluster, split, name."""
