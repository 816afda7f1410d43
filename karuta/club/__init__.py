"""The roster, the practice day, its results and the standings."""
