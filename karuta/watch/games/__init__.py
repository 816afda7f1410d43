"""How each game is watched. A module here bears its game's name."""
