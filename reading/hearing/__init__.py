"""From sound to poems, with Whisper."""
