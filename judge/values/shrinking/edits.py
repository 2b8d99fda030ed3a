"""Changes to the values of an input: simpler ones for a shrinker, random ones for a search."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from judge.values.rng import Rng
from judge.values.sampling import domain
from judge.values.sampling.domain import Impossible, Rules
from judge.values.sampling.sampler import Sampler
from judge.values.sampling.scalars import clamp
from judge.values.shrinking.size import Ruler, count, leaves
from judge.values.shrinking.spans import spans
from judge.values.signature import Args
from judge.values.types.base import Type
from judge.values.types.bigint import magnitude
from judge.values.types.calls import Call, Calls
from judge.values.types.records import Tuple
from judge.values.types.scalars import Number, Scalar
from judge.values.types.sequences import Sequence

Path = tuple[Any, ...]
Slot = tuple[Path, Any, Type, Rules]

_SLOTS_AT_MOST = 400


def put(args: Args, path: Path, value: Any) -> Args:
    return args | {path[0]: _put(args[path[0]], path[1:], value)}


def _put(whole: Any, path: Path, value: Any) -> Any:
    """A copy of `whole` with another value at the path. The rest is shared, so never change it."""
    if not path:
        return value
    part = _put(whole[path[0]], path[1:], value)
    if isinstance(whole, str):
        return whole[: path[0]] + part + whole[path[0] + 1 :]
    copy = whole.copy()
    copy[path[0]] = part
    return copy


def _has_parts(value: Any, type: Type) -> bool:
    return value is not None and not isinstance(type, Scalar)


def _first_part(type: Type) -> int:
    """A call's name is never edited."""
    return int(isinstance(type, Call))


def _part(slot: Slot, index: int) -> Slot:
    path, value, type, rules = slot
    if isinstance(type, Call):
        type = type.item_types(value)[index]
        rules = tuple(rule.calls[value[0]][index - 1] for rule in rules if rule.calls)
    elif isinstance(type, Tuple):
        type, rules = type.parts[index], domain.inner_rules(rules, index)
    else:
        assert isinstance(type, Sequence)
        type, rules = type.item, domain.inner_rules(rules, index)
    return (*path, index), value[index], type, rules


def _slots(sampler: Sampler, args: Args) -> Iterator[Slot]:
    """Every value and part of a value, outermost first."""
    queue: list[Slot] = [((n,), v, sampler.types[n], sampler.rules[n]) for n, v in args.items()]
    for slot in queue:
        yield slot
        _, value, type, _ = slot
        if _has_parts(value, type):
            stop = min(len(value), _SLOTS_AT_MOST - len(queue))
            queue += [_part(slot, index) for index in range(_first_part(type), stop)]


def prunings(sampler: Sampler, args: Args) -> Iterator[Args]:
    """Smaller trees, and shorter lists and strings inside lists."""
    for path, value, type, _ in _slots(sampler, args):
        if not (isinstance(type, Sequence) and value):
            continue
        if not type.is_linear:
            yield from (put(args, path, smaller) for smaller in type.smaller(value))
        elif len(path) > 1:
            for width in dict.fromkeys((len(value) // 2, 1)):
                for start, stop in spans(len(value), width):
                    yield put(args, path, value[:start] + value[stop:])


def _mapped(value: Any, table: dict[Any, Any]) -> Any:
    if isinstance(value, list):
        return [_mapped(item, table) for item in value]
    if isinstance(value, str):
        return "".join(table.get(char, char) for char in value)
    return table.get(value, value)


def substitutions(sampler: Sampler, ruler: Ruler, args: Args) -> Iterator[Args]:
    """Many values changed at once, which can step over inputs that a validator refuses."""
    plain = [n for n, type in sampler.types.items() if not isinstance(type, Calls)]
    for name in plain:
        tally = Counter(leaf for leaf in leaves(args[name]) if leaf is not None)
        # A tuple or a map may have values of several types, and none can stand for another.
        for leaf_type in dict.fromkeys(map(type, tally)):
            kinds = sorted((leaf for leaf in tally if type(leaf) is leaf_type), key=ruler.rank)
            if len(kinds) < 2:
                continue
            for spared in [None, *kinds[1:12]]:
                table: dict[Any, Any] = {k: kinds[0] for k in kinds if k != spared}
                yield args | {name: _mapped(args[name], table)}
            for kind in kinds[1:12]:
                yield args | {name: _mapped(args[name], {kind: kinds[0]})}
    # Numbers that keep their order, or their ratios, usually keep their failure.
    whole = (name for name in plain if int in map(type, leaves(args[name])))
    movable = [name for name in whole if name not in sampler.sizes]
    for names in [movable, *([name] for name in movable)]:
        numbers = sorted({n for name in names for n in leaves(args[name]) if type(n) is int})
        below = sum(number < 0 for number in numbers)
        tables = [{n: rank + start for rank, n in enumerate(numbers)} for start in (0, 1, -below)]
        tables += [{n: _quotient(n, divisor) for n in numbers} for divisor in (1000, 10, 2)]
        steps = (1, -1) if all(abs(number) < 20 for number in numbers) else ()
        tables += [{n: n - step for n in numbers} for step in (*numbers[:1], *steps)]
        for table in tables if numbers else ():
            yield args | {name: _mapped(args[name], table) for name in names}


def _quotient(number: int, divisor: int) -> int:
    return number // divisor if number >= 0 else -(-number // divisor)


def simplifications(sampler: Sampler, ruler: Ruler, args: Args) -> Iterator[Args]:
    for path, value, type, rules in _slots(sampler, args):
        if value is None or _has_parts(value, type):
            continue
        try:
            simpler = _simpler(value, type, rules, ruler, args)
        except Impossible:
            continue
        yield from (
            put(args, path, each) for each in simpler if ruler.rank(each) < ruler.rank(value)
        )


def _simpler(value: Any, type: Type, rules: Rules, ruler: Ruler, args: Args) -> list[Any]:
    if options := domain.options_of(type, rules):
        return sorted(options, key=ruler.rank)[:3]
    assert isinstance(type, Number)
    return type.simpler(value, clamp(0, *domain.number_ends(type, rules, args)))


def tweak(rng: Rng, sampler: Sampler, args: Args) -> Args:
    """The input with one value changed at random."""
    if not args:
        return args
    name = rng.choice({name: count(value) ** 0.5 for name, value in args.items()})
    slot: Slot = (name,), args[name], sampler.types[name], sampler.rules[name]
    while _has_parts(slot[1], slot[2]) and not any(rule.values for rule in slot[3]):
        if len(slot[1]) <= (first := _first_part(slot[2])):
            return args
        slot = _part(slot, rng.int(first, len(slot[1]) - 1))
    path, value, type, rules = slot
    if value is None:
        return args
    try:
        if options := domain.options_of(type, rules):
            # Mostly the first few, or a large alphabet would never repeat a letter.
            return put(args, path, rng.choice(options if rng.chance(0.3) else options[:3]))
        assert isinstance(type, Number)
        value = magnitude(value)
        low, high = domain.number_ends(type, rules, args)
    except Impossible:
        return args
    near = clamp(0, low, high) + rng.int(-4, 4)
    new = clamp(rng.choice((value - 1, value + 1, near, near, -value, low, high)), low, high)
    return put(args, path, type.conform(new))
