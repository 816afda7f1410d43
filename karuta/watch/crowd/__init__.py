"""The watcher of the games in which many hands go for one card."""
