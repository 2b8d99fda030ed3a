"""Every type keeps the same promises, and a new one needs only its class."""

import json

import pytest

from judge.values.notation import FORMS, parse_type, type_named
from judge.values.plain_form import PlainForm, plainest_form
from judge.values.rng import Rng
from judge.values.sampling.sampler import Sampler
from judge.values.sampling.style import random_styles
from judge.values.shrinking import cuts, edits
from judge.values.shrinking.size import Ruler
from judge.values.signature import Signature
from judge.values.types.base import Mismatch
from judge.values.types.calls import Method, Param
from judge.values.types.keyed import Keyed
from judge.values.types.scalars import Int, Integer, Void
from judge.values.types.sequences import Array

NAMES = [form for form in FORMS if form.isalpha()]
SHAPES = ["{}", "{}?", "{}[]", "List<{}?>", "{}[][]", "{}[]?[]"]


class Byte(Integer):
    name, bits = "byte", 8
    least, most = -128, 127


TYPES = [parse_type(shape.format(name)) for name in NAMES for shape in SHAPES]
TYPES += [
    parse_type(shape.format(name))
    for name in ("int", "bigint?", "double", "bool", "char", "string", "int[]", "Set<char>")
    for shape in ("Set<{}>", "Map<{0},{0}>?", "Tuple<{},string>[]", "Map<Tuple<int,{}>,TreeNode>")
]


def drawn(params):
    sampler, rng = Sampler(params), Rng(1)
    # The edits of a value are as many as its parts, and each is as long.
    cap = (
        4
        if len(list(params[0].type.walk())) <= 2
        else 3
        if "Node" not in str(params[0].type)
        else 2
    )
    return sampler, [sampler.sample(rng, random_styles(rng, sampler.order, cap)) for _ in range(12)]


def test_a_type_is_read_back_from_its_notation():
    assert [type_named(str(each)) for each in [*TYPES, Void()]] == [*TYPES, Void()]
    assert parse_type("List<int>") != parse_type("int[]") != parse_type("int[]?")


@pytest.mark.parametrize("type", [*TYPES, Byte(), Array(Byte())], ids=str)
def test_what_is_drawn_conforms_survives_its_text_form_and_shrinks_within_its_type(type):
    signature = Signature(None, (Method("f", (Param("a", type),), type),))
    sampler, inputs = drawn(signature.params)
    form = plainest_form(signature, inputs, [args["a"] for args in inputs], any_answer=False)
    plain = PlainForm(signature, quoted=True, tables=(), answer_is_table=False)
    for args in inputs:
        assert type.conform(args["a"]) == args["a"]
        assert form.read_args(form.write_args(args)) == args
        assert form.read_answer(args, form.write_answer(args, args["a"])) == args["a"]
        assert all(map(sampler.conformed, cuts.cuts(sampler, args, 1)))
        assert type.conform(json.loads(json.dumps(type.to_json(args["a"])))) == args["a"]
        near = [*edits.prunings(sampler, args), edits.tweak(Rng(2), sampler, args)]
        if not any(isinstance(part, Keyed) for part in type.walk()):
            # In a set or a map, an edit may make two keys equal.
            assert all(map(sampler.conformed, near))
        near += edits.substitutions(sampler, Ruler(()), args)
        near += edits.simplifications(sampler, Ruler(()), args)
        valid = filter(None, map(sampler.conformed, near))
        assert all(plain.read_args(plain.write_args(each)) == each for each in valid)


def test_a_new_type_is_bounded_and_simplified_by_its_family():
    sampler, _ = drawn((Param("a", Byte()),))
    assert next(edits.simplifications(sampler, Ruler(()), {"a": 100})) == {"a": 0}
    with pytest.raises(Mismatch) as caught:
        Array(Byte()).conform([1, 200])
    assert caught.value.explain("a") == (
        "a[1] is 200, an integer, but should be of type byte, which has 8 bits"
    )


def test_a_run_of_calls_survives_its_text_form():
    methods = (
        Method("put", (Param("row", parse_type("string[]")),), Void()),
        Method("n", (), Int()),
    )
    signature = Signature("C", methods, (Param("size", Int()),))
    args = {"size": 2, "calls": [["put", ["a b", ""]], ["n"]]}
    form = plainest_form(signature, [args], [[None, 2]], any_answer=False)
    assert form.write_args(args) == '2\n2\nput 2 "a b" ""\nn\n'
    assert form.read_args(form.write_args(args)) == args
    assert form.read_answer(args, form.write_answer(args, [None, 2])) == [None, 2]
