"""Judging a folder of recordings."""
