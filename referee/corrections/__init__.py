"""What people decide, in any game: how it changes the events, the count and the ending, and what they are asked."""
