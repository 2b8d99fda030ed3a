"""Making valid cases from a group's generator calls."""

import hashlib
from collections.abc import Container, Iterator
from itertools import count, cycle, islice

import msgspec

from judge.engine.setter import Setter
from judge.model.case import Blob
from judge.model.errors import InputError, ProblemError
from judge.problem.constraints import violation
from judge.problem.inputs import Args, encode_args
from judge.problem.problem import FROM_CONSTRAINTS, GeneratorCall, Group, Problem

_TRIES_FOR_A_NEW_CASE = 5
_BARREN_CALLS = 300


def seed_for(*parts: object) -> int:
    """Depends on names, not on positions, so adding a call changes no other call's cases."""
    return int.from_bytes(hashlib.sha256(msgspec.json.encode(parts)).digest()[:7])


def sources_of_cases(problem: Problem) -> list[tuple[Group, GeneratorCall]]:
    """Each way that the problem has to make a case. Constraints serve where it has no other."""
    calls = [(group, call) for group in problem.groups for call in group.calls]
    if calls or problem.signature is None:
        return calls
    return [(problem.groups[-1], GeneratorCall(FROM_CONSTRAINTS, None, {}, problem.path))]


def generated(setter: Setter, group: Group, call: GeneratorCall, seed: int) -> list[bytes]:
    """One call of a generator's function. A case that is not valid is the generator's fault."""
    problem = setter.problem
    assert problem.generator
    inputs = []
    for args in setter.generate(call, seed):
        inputs.append(encode_args(problem.signature, args))
        if fault := broken_constraint(problem, group, args) or setter.refusal(
            inputs[-1], group.name
        ):
            raise ProblemError(
                f"{problem.generator.name}: the generator's {call.function} (called at "
                f"{call.place}) made a case that is not valid: {fault}"
            )
    return inputs


def broken_constraint(problem: Problem, group: Group, args: Args) -> str | None:
    return violation(problem.constraints, args) or violation(group.constraints, args)


def inputs_of_call(
    setter: Setter, group: Group, call: GeneratorCall, occurrence: int, seen: Container[Blob]
) -> Iterator[tuple[str, bytes]]:
    """A stem for its name, and the input, for each draw. A draw of `seen` ones is made again."""
    parts = (setter.problem.seed, group.name, call.function, call.options, occurrence)
    if call.function == FROM_CONSTRAINTS:
        from judge.engine.constrained import planned_inputs

        yield from planned_inputs(setter, group, call, seed_for(*parts), seen)
        return
    for number in range(call.count or 1):
        for attempt in range(_TRIES_FOR_A_NEW_CASE):
            made = generated(setter, group, call, seed_for(*parts, number, attempt))
            has_new = any(input not in seen for input in made)
            yield from ((call.function, input) for input in made)
            if has_new:
                break


def fresh_inputs(setter: Setter, seed: int, wanted: int) -> Iterator[tuple[Group, bytes]]:
    """Up to `wanted` different cases, from each way to make one in turn. Fewer if they run dry."""
    problem = setter.problem
    ways = sources_of_cases(problem)
    if not ways or not (problem.references or problem.interactor):
        lacks = "'reference: solution.py'" if ways else "a generator"
        raise InputError(f"{problem.path}: new cases cannot be made; add {lacks}")
    return islice(_fresh(setter, seed, ways), wanted)


def _fresh(
    setter: Setter, seed: int, ways: list[tuple[Group, GeneratorCall]]
) -> Iterator[tuple[Group, bytes]]:
    seen: set[int] = set()
    barren = 0
    # A fixed function comes last in its round, so that even one case depends on the seed.
    ways = sorted(
        ways,
        key=lambda way: (
            not way[1].count,
            seed_for(seed, way[0].name, way[1].function, way[1].options),
        ),
    )
    for number, (group, call) in zip(count(), cycle(ways)):
        its_seed = seed_for("fresh", seed, number)
        if call.function == FROM_CONSTRAINTS:
            from judge.engine.constrained import random_input

            made = [random_input(setter, group, its_seed)]
        else:
            made = generated(setter, group, call, its_seed)
        new = [input for input in made if hash(input) not in seen]
        barren = 0 if new else barren + 1
        if barren > _BARREN_CALLS + len(ways):
            return
        if new:
            input = new[its_seed % len(new)]
            seen.add(hash(input))
            yield group, input
