"""Relay. It looks like genpei, and the rules know whose turn it is."""

from karuta.watch.games.genpei import verse, watcher

__all__ = ["verse", "watcher"]
