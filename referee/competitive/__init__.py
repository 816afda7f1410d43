"""The competitive game, as the All Japan Karuta Association's regulations have it."""
