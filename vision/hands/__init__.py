"""Arms, whose they are, their paths, and left or right."""
