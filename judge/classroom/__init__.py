"""Grading a class: from a course site's download to marks, feedback and a gradebook file."""
