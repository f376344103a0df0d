"""The measures by which the papers judge their methods."""
