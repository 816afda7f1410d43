"""Sound, from files and to loudspeakers."""
