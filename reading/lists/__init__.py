"""Poems and their times, as people type them."""
