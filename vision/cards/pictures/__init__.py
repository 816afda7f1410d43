"""Picture cards: finding those of a known deck, and cutting an unknown deck out of photos."""
