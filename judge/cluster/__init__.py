"""Judging on other machines, through Redis.

A judge puts each job's id in the queue for its languages, and a worker puts the reply in that
judge's list (broker.py). Redis also holds problems by their hash (bundles.py), and the workers that
are present, each with the jobs that it holds (presence.py). Nothing there needs to last: a job that
is neither queued nor held is sent again (pool.py), and only its first result is taken.
"""
