"""Questions to a fitted tree, and changes to it. Each is a plain function of a model."""
