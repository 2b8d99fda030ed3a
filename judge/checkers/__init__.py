"""The built-in ways to compare an answer with the expected one."""
