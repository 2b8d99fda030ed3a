"""From the nodes of problem.yaml to the parts of a Problem, with a line on every error."""
