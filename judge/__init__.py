"""An online judge and grading harness."""
