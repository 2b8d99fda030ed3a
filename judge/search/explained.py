"""The job that front ends use: a judgement whose counterexample is as small as we can find."""

from judge.engine.job import Job


class ExplainedJob(Job, frozen=True):
    pass
