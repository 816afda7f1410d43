"""Rebuilds the models that the wheel ships. Each takes one command, on two cores."""
