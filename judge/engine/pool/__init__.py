"""Doing work on several cores, with a workbench in each worker process."""
