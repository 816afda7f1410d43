"""What the two starters share. Not in the wheel."""
