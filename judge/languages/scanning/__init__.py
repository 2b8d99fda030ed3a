"""What can be told from a source without compiling it. Each language builds on these."""
