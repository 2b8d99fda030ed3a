"""Files that are copied into an exported package. They import the standard library alone."""
