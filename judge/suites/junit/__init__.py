"""JUnit 4 and 5 test files as problems."""
