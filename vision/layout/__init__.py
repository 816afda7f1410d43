"""What lies where, between rounds."""
