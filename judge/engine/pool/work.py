"""What a pool can do."""

from typing import Protocol, TypeVar

from judge.engine.workbench import Workbench

R = TypeVar("R", covariant=True)


class Work(Protocol[R]):
    """Anything that can be pickled and done at a workbench. `Job` is the usual kind."""

    def run(self, bench: Workbench) -> R: ...

    def crashed(self, reason: str) -> R:
        """The result, or a JudgeError to raise, when it has killed one worker after another."""
