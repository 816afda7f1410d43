"""The ways to run a match: review, live, batch, tap, and from an event file."""
