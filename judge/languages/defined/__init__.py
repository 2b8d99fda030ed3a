"""Languages that are data: a few lines of YAML, for standard-input problems."""
