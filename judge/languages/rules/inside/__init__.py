"""Runs in the sandbox, and lists what a source uses."""
