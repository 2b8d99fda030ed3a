"""What a teacher may not expect of how their tests are marked. `verify` and `grade` both say it."""

from collections.abc import Iterator, Sequence

from judge.model.suite import Suite


def cautions_on(suite: Suite) -> Iterator[tuple[str, str]]:
    """Each with its topic."""
    unweighted = [test.name for test in suite.tests if test.weight is None]
    if unweighted and any(test.weight for test in suite.tests):
        yield "weights", f"no weight, so no points: {some(unweighted)}"
    if short := suite.short_of_full:
        yield "weights", f"even the reference gets only part of the points of {some(short)}"
    for caution in suite.cautions:
        yield "tests", caution


def left_out(suite: Suite) -> str:
    return f"left out, as skipped or unscored: {some(suite.left_out)}" * bool(suite.left_out)


def some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + f" and {len(names) - 5} more" * (len(names) > 5)
