"""The assignment file: its problems, its deadline, and what holds for one student."""
