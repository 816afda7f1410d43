"""Which card moved, when, by whom, and how surely."""
