"""Builds test sets; runs, checks and scores a submission.

`Job(problem, source).run(workbench)` is the one pure step (job.py). A `Workbench` owns what makes
it fast: the sandbox's warm servers, test sets, and each problem's own programs. A `Pool` runs jobs
on several cores, with a workbench in each worker.
"""
