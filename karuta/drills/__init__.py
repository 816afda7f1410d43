"""Practice that is drawn from a player's own matches."""
