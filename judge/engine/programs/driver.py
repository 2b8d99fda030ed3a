"""Calls a problem's generator, validator or checker. This file's text runs in the sandbox."""

import random
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from judge.languages.python.inside.structures import Plainer, built

Types = dict[str, Any] | None
"""Those of the `params` and the `answer`, where some are more than JSON's lists and numbers."""


def _function(module: ModuleType, name: str) -> Callable[..., Any]:
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        raise NameError(f"it defines no function '{name}'")
    return function


def generate(
    module: ModuleType,
    name: str,
    options: dict[str, Any],
    seed: int,
    reach: int,
    steered: int,
    types: Types = None,
) -> list[Any]:
    """The first `steered` whole numbers drawn lie within `reach` of their simplest value."""
    rng = sys.modules["judge_rng"].Rng(seed)
    draw = rng.int

    def near(low: int, high: int) -> Any:
        nonlocal steered
        if (steered := steered - 1) < 0:
            return draw(low, high)
        simplest = min(max(0, low), high)
        return draw(max(low, simplest - reach), min(high, simplest + reach))

    if steered:
        rng.int = near
    random.seed(seed)
    made = _function(module, name)(rng, **options)
    cases = [made] if made is None or isinstance(made, dict | str) else _snapshots(made)
    return [_plain(case, types["params"]) for case in cases] if types else cases


def _plain(case: Any, params: dict[str, Any]) -> Any:
    if not isinstance(case, dict) or case.keys() != params.keys():
        return repr(case)
    plainer = Plainer(strict=False, with_nodes=False)
    return {name: plainer.plain(value, params[name]) for name, value in case.items()}


def _natural(args: dict[str, Any], types: Types) -> dict[str, Any]:
    return {n: built(value, types["params"][n]) for n, value in args.items()} if types else args


def _snapshots(cases: Any) -> list[Any]:
    import copy

    # A generator may go on changing what it has just yielded.
    return [copy.deepcopy(case) for case in cases]


def validate(
    module: ModuleType, names: list[str], values: list[Any], group: str, types: Types = None
) -> str | None:
    function = _function(module, "validate")
    args = _natural(dict(zip(names, values, strict=True)), types)
    code = getattr(function, "__code__", None)
    if code and "group" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
        args.setdefault("group", group)
    try:
        said = function(**args)
    except (AssertionError, ValueError) as refusal:
        return str(refusal) or f"the check on line {_last_line(refusal)} fails"
    if said is False:
        return "validate returned False"
    return said if isinstance(said, str) and said else None


def accepted(
    module: ModuleType, names: list[str], cases: list[Any], group: str, types: Types = None
) -> list[bool]:
    """For a search, whose odd inputs may well crash a validator. That is a refusal too."""

    def accepts(values: list[Any]) -> bool:
        try:
            return validate(module, names, values, group, types) is None
        except Exception:
            return False

    return [accepts(values) for values in cases]


def _last_line(error: BaseException) -> int:
    link = error.__traceback__
    while link and link.tb_next:
        link = link.tb_next
    return link.tb_lineno if link else 0


def check(
    module: ModuleType, args: dict[str, Any], expected: Any, got: Any, types: Types = None
) -> list[Any]:
    if types:
        args = _natural(args, types)
        expected, got = built(expected, types["answer"]), built(got, types["answer"])
    try:
        said = _function(module, "check")(args, expected, got)
    except AssertionError as refusal:
        return [0, str(refusal)]
    credit, message = said if isinstance(said, tuple) and len(said) == 2 else (said, "")
    if not isinstance(credit, int | float) or not 0 <= credit <= 1:
        raise TypeError(f"check must return True, False or a share from 0 to 1, not {said!r:.60}")
    return [float(credit), str(message)]
