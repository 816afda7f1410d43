"""A steady picture of the mat from above."""
