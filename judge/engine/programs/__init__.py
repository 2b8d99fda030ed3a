"""A problem's own programs: its generator, validators, reference, checker and interactor.

A `Jury` holds them. Each starts in the sandbox when it is first needed, and whatever goes wrong in
one is a ProblemError that names it.
"""
