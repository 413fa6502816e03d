"""The lasting record of one assignment: every upload, class list and decision."""
