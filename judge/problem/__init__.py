"""The spec: problem.yaml, its types and its constraints."""
