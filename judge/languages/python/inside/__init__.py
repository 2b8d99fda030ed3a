"""The Python harness. It runs in the sandbox, so it imports the standard library alone.

Nothing here is trusted: a submission can change all of it, and so only spoil its own answers.
"""
