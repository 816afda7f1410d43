"""A roster, or past results, from what a person pasted or saved. Either all of it is taken, or nothing."""
