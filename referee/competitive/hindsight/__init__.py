"""What the mat shows once a round is over, and what that says of the round and of earlier ones."""
