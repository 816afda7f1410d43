"""What is made before a match: calibrations and decks."""
