"""Where a recording's cues come from: its sound, a list, or the players' strokes."""
