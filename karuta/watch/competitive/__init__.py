"""The watcher of the competitive game."""
