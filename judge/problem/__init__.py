"""The spec: problem.yaml, and the problem that it describes."""
