"""A player's own page: her matches, the rounds to watch again, her usual layout, and what she takes away."""
