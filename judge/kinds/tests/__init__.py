"""The kind `tests`: a teacher's test files."""
