"""The harness for test files. It needs pytest, and of ours only the harness for functions."""
