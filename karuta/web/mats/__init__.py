"""What goes on in the hall: each mat's page, tapping and judging live, team matches and the board."""
