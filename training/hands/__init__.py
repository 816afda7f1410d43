"""Trains the finder of people, hands and fingertips, from drawn shapes and the simulator's frames alone."""
