"""A contest: its settings, accounts, clock, submissions, queue and scores. Nothing here is HTTP."""
