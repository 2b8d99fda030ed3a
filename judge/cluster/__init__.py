"""Judging on other machines, through Celery on Redis.

Celery carries each job to a worker that has its languages, and its result back. Redis also holds
problems by their hash (store.py), the workers that are present (roll.py), and for each waiting
judge the jobs that it still wants, with who has started each. Nothing there needs to last: the
judge that sent a job sends it again if it is lost (pool.py), and takes only the first result.
"""
