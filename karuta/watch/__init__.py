"""Frames and poems to events, a round at a time: one watcher for each family of games."""
