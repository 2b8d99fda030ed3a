"""A whole program, whose cases are the text on its standard input and output."""
