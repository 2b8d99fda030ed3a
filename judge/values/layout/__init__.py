"""A declared standard input: reading it strictly, writing, drawing and shrinking it."""
