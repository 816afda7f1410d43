"""What the files of a match folder hold. People keep these, so no name in them ever changes."""
