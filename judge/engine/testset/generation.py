"""Making valid cases from a group's generator calls."""

import hashlib
from collections.abc import Container, Iterator
from itertools import count, cycle, islice

import msgspec

from judge.engine.programs.jury import Jury
from judge.model.case import Blob
from judge.model.errors import InputError, ProblemError
from judge.problem.problem import FROM_CONSTRAINTS, GeneratorCall, Group, Problem
from judge.values.constraints import first_violation
from judge.values.signature import Args, standard_args

_TRIES_FOR_A_NEW_CASE = 5
_BARREN_CALLS = 300


def seed_for(*parts: object) -> int:
    """Depends on names, not on positions, so adding a call changes no other call's cases."""
    return int.from_bytes(hashlib.sha256(msgspec.json.encode(parts)).digest()[:7])


def sources_of_cases(problem: Problem) -> list[tuple[Group, GeneratorCall]]:
    """Each way that the problem has to make a case. Constraints serve where it has no other."""
    if problem.parts:
        return [way for part in problem.parts for way in sources_of_cases(problem.only(part))]
    calls = [(group, call) for group in problem.groups for call in group.calls]
    if calls or not (problem.kind.traits.has_typed_input or problem.kind.layout):
        return calls
    return [(problem.groups[-1], GeneratorCall(FROM_CONSTRAINTS, None, {}, problem.path))]


def generated(jury: Jury, group: Group, call: GeneratorCall, seed: int) -> list[bytes]:
    """One call of a generator's function. A case that is not valid is the generator's fault."""
    jury = jury.of_group(group)
    problem = jury.problem
    source = call.program.source if call.program else problem.generator
    assert source
    inputs = []
    for args in jury.generator_of(call).generate(call, seed):
        inputs.append(problem.kind.encode(args))
        if fault := refusal_in(jury, group, args, inputs[-1]):
            raise ProblemError(
                f"{source.name}: the generator's {call.function} (called at "
                f"{call.place}) made a case that is not valid: {fault}"
            )
    return inputs


def refusal_in(jury: Jury, group: Group, args: Args, input: Blob) -> str | None:
    """Why that group cannot have the case, if it cannot."""
    own = jury.problem.part_for(args)
    if jury.problem.parts and all(group.name != each.name for each in own.groups):
        return "it is for another function"
    # A declared input is text, which the jury's validator holds to the constraints.
    layers = () if own.kind.layout else (own.constraints, group.constraints)
    fault = first_violation(layers, standard_args(own.kind.params, args))
    return fault or jury.validator.refusal(input, group.name)


def inputs_of_call(
    jury: Jury, group: Group, call: GeneratorCall, occurrence: int, seen: Container[Blob]
) -> Iterator[tuple[str, bytes]]:
    """A stem for its name, and the input, for each draw. A draw of `seen` ones is made again."""
    parts = (jury.problem.seed, group.name, call.function, call.options, occurrence)
    if call.function == FROM_CONSTRAINTS:
        from judge.engine.testset.planning import planned_inputs

        yield from planned_inputs(jury, group, call, seed_for(*parts), seen)
        return
    for number in range(call.count or 1):
        for attempt in range(_TRIES_FOR_A_NEW_CASE):
            made = generated(jury, group, call, seed_for(*parts, number, attempt))
            has_new = any(input not in seen for input in made)
            yield from ((call.function, input) for input in made)
            if has_new:
                break


def fresh_inputs(jury: Jury, seed: int, wanted: int) -> Iterator[tuple[Group, bytes]]:
    """Up to `wanted` different cases, from each way to make one in turn. Fewer if they run dry."""
    problem = jury.problem
    ways = sources_of_cases(problem)
    if not ways or not jury.reference:
        lacks = "'reference: solution.py'" if ways else "a generator"
        raise InputError(f"{problem.path}: new cases cannot be made; add {lacks}")
    return islice(_fresh(jury, seed, ways), wanted)


def _fresh(
    jury: Jury, seed: int, ways: list[tuple[Group, GeneratorCall]]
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
            from judge.engine.testset.planning import random_input

            made = [random_input(jury, group, its_seed)]
        else:
            made = generated(jury, group, call, its_seed)
        new = [input for input in made if hash(input) not in seen]
        barren = 0 if new else barren + 1
        if barren > _BARREN_CALLS + len(ways):
            return
        if new:
            input = new[its_seed % len(new)]
            seen.add(hash(input))
            yield group, input
