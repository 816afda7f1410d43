"""Where a recording's cues come from: its sound, a list, another match, or the players' strokes."""
