"""Drills from a player's own matches, their history, and what the reader in the browser reads."""
