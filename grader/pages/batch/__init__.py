"""The pages of a class: feedback, the overview, similar submissions and the term."""
