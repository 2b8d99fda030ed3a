"""A problem as a Gradescope autograder."""
