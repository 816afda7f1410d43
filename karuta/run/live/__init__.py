"""Judging at the table, as the frames come."""
