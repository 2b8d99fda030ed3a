"""Sets and maps have no order, tuples do, and what is printed is compared by its lines."""

import pytest

from judge.values.answers import compare_answers, printed_difference
from judge.values.comparison import Comparison
from judge.values.display import displayed
from judge.values.notation import parse_type
from judge.values.types.base import Mismatch

USUAL = Comparison(absolute=1e-6, relative=1e-6)


def message(written, expected, got, comparison=USUAL):
    type = parse_type(written)
    check = compare_answers(type, type.conform(expected), type.conform(got), comparison)
    assert check.credit == (not check.message)
    return check.message


@pytest.mark.parametrize(
    ("type", "expected", "got"),
    [
        ("Set<int>", [1, 2, 3], [3, 1, 2]),
        ("Set<Set<int>>", [[1, 2], []], [[], [2, 1]]),
        ("Map<Set<int>,Set<char>>", {"[1,2]": ["a", "b"]}, {"[2, 1]": ["b", "a"]}),
        ("Map<string,double>", {"a": 1, "b": 0.3}, {"b": 0.1 + 0.2, "a": 1.0}),
        ("Map<double,int>", {"0.3": 1}, {"0.30000000000000004": 1}),
        ("Set<Tuple<double,int>>", [[1.0, 2], [1.0000001, 1]], [[1.0000001, 2], [1.0, 1]]),
        ("Set<int?>", [None, 0], [0, None]),
        ("bigint", 10**5000, "1" + "0" * 5000),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_these_are_the_same(type, expected, got):
    assert message(type, expected, got) == ""


@pytest.mark.parametrize(
    ("type", "expected", "got", "said"),
    [
        ("Tuple<int,int>", [1, 2], [2, 1], "at [0]: expected 1, got 2"),
        ("Set<int[]>", [[1, 2]], [[2, 1]], "[1, 2] is missing, and [2, 1] is one too many"),
        ("Set<Tuple<int,int>>", [[1, 2]], [], "(1, 2) is missing"),
        ("Set<double>", [1, 2], [1, 1.0000001], "2.0 is missing"),
        ("Map<int,int>", {"1": 2}, {"2": 1}, "the key 1 is missing, and the key 2 should not"),
        ("Map<string,int[]>", {"a": [1, 2]}, {"a": [2, 1]}, 'at ["a"][0]: expected 1, got 2'),
        ("Map<string,int?>", {"a": None}, {}, 'the key "a" is missing'),
        ("Set<int>?", [], None, "expected {}, got null"),
        ("bigint", 2**64, 2**64 + 1, "expected 18446744073709551616, got 18446744073709551617"),
    ],
)
def test_these_differ(type, expected, got, said):
    assert said in message(type, expected, got)


def test_any_order_frees_arrays_but_never_a_tuple_or_an_entry():
    nested = USUAL._replace(order="any-nested")
    assert (
        message("Tuple<int,int[]>[]", [[1, [2, 3]], [4, []]], [[4, []], [1, [3, 2]]], nested) == ""
    )
    assert message("Tuple<int,int>[]", [[1, 2]], [[2, 1]], nested)
    assert message("Map<double,double>", {"1": 2}, {"2": 1}, nested)
    outer = USUAL._replace(order="any")
    assert message("Map<int,int[][]>", {"1": [[1], [2, 3]]}, {"1": [[2, 3], [1]]}, outer) == ""
    assert message("Map<int,int[][]>", {"1": [[2, 3]]}, {"1": [[3, 2]]}, outer)


@pytest.mark.parametrize(
    ("type", "value", "said"),
    [
        ("Set<int>", [1, 2, 1], "a repeats 1, but a set has each only once"),
        ("Set<Set<int>>", [[1, 2], [2, 1]], "a repeats [1, 2], but a set has each only once"),
        ("Map<int,int>", {"x": 1}, 'a has the key "x", but its keys are of type int'),
        ("Map<int,int>", {"true": 1}, "a has the key true, but its keys are of type int"),
        ("Map<char,int>", {"k": "1"}, 'a["k"] is "1", a string, but should be of type int'),
        ("Tuple<int,int>", [1], "should be of type Tuple<int,int>, which has 2 items"),
        ("bigint", "12", 'a is "12", a string, but should be of type bigint'),
        ("bigint", 1e20, "a floating-point number, but should be of type bigint"),
    ],
)
def test_a_value_of_another_type_is_named(type, value, said):
    with pytest.raises(Mismatch) as caught:
        parse_type(type).conform(value)
    assert said in caught.value.explain("a")


@pytest.mark.parametrize(
    ("expected", "got", "said"),
    [
        ("a b\n", "a b  \r\n\n", None),
        ("a\n", "a", None),
        (" a\n", "a\n", 'printed line 1 is "a", but should be " a" (only the white space differs)'),
        ("a\nB\n", "a\nb\n", 'printed line 2 is "b", but should be "B" (only the capitals differ)'),
        ("a\n\nb\n", "a\nb\n", 'printed line 2 is "b", but should be ""'),
        ("a\nb\n", "a\n", 'printed 1 line of 2; the next should be "b"'),
        ("a\n", "a\nb\n", 'printed more than it should, from line 2: "b"'),
        ("", "debug\n", 'printed "debug", but should print nothing'),
    ],
)
def test_printed_text_is_compared_by_lines(expected, got, said):
    assert printed_difference(expected, got, USUAL) == said


def test_exact_printed_text_needs_its_last_newline():
    assert '"a\\n"' in printed_difference("a\n", "a", Comparison(by_tokens=False))


def test_a_value_is_shown_as_its_type_is_written():
    type = parse_type("Tuple<Set<string>,Map<Tuple<int,int>,bigint>>")
    assert displayed(type, [["a"], {"[1, 2]": 3}]) == '({"a"}, {(1, 2): 3})'
    assert displayed(type, [1]) == "[1]"
    assert displayed(parse_type("bigint"), 10**99).endswith("0 (100 digits)")
