"""The built-in comparisons accept what is right, refuse what is not, and say where."""

import math
import random
from collections import Counter
from itertools import permutations, starmap, zip_longest

import pytest

from judge.kinds.text import agreement
from judge.kinds.text import comparison as text
from judge.kinds.text.comparison import compare_text
from judge.values.comparison import Comparison, compare_values
from judge.values.lines import NUMBER

TOKENS, EXACT = Comparison(), Comparison(by_tokens=False)
FLOAT = Comparison(absolute=1e-6, relative=1e-6)
ANY, NESTED = Comparison(order="any"), Comparison(order="any-nested")


@pytest.mark.parametrize(
    ("comparison", "expected", "got", "fault"),
    [
        (TOKENS, b"1 2\n", b" 1\r\n\n2", ""),
        (TOKENS, b"1\n2\n3\n", b"1\n\n2 4\n", 'line 3: expected "3", got "4"'),
        (TOKENS, b"1 2", b"1", 'expected "2", got the end of the output'),
        (TOKENS, b"1", b"1 2", 'line 1: expected the end of the output, got "2"'),
        (TOKENS, b"1", b"", 'expected "1", got no output'),
        (TOKENS, b"1", b"1.0", 'expected "1", got "1.0"'),
        (TOKENS, b"12 3", b"1 23", 'expected "12", got "1"'),
        (TOKENS, b"yes", b"YES", 'expected "yes", got "YES"'),
        (Comparison(ignore_case=True), b"yes", b"YES", ""),
        (EXACT, b"a b\n", b"a b\r\n\n", ""),
        (EXACT, b"a b\n", b"a b \n", "only the spacing differs"),
        (EXACT, b"a\n\nb\n", b"a\nb\n", "line 2"),
        (FLOAT, b"0.1 1000000 x", b"1.000009e-1 1000000.9 x", ""),
        (FLOAT, b"0.1", b"0.100002", "expected"),
        (FLOAT, b"0.1", b"nan", "expected"),
        (FLOAT, b"10", b"1_0", "expected"),
        (FLOAT, b"1e999", b"5", "expected"),
        (ANY, b"1 2\n3\n", b"3\n1  2\n", ""),
        (ANY, b"1 2\n3\n", b"3\n2 1\n", '"1 2" is missing'),
        (ANY, b"1\n1\n2\n", b"1\n2\n2\n", '"2" is one too many'),
        (NESTED, b"1 2\n3\n", b"3\n2 1\n", ""),
    ],
)
@pytest.mark.parametrize("piece", [1, 1 << 18])
def test_text(monkeypatch, piece, comparison, expected, got, fault):
    monkeypatch.setattr(text, "_PIECE", piece)
    check = compare_text(expected, got, comparison)
    assert check.credit == (not fault)
    assert fault in check.message


def test_large_text_in_any_order():
    lines = [b"%d\n" % number for number in range(200_000)]
    assert compare_text(b"".join(lines), b"".join(reversed(lines)), ANY).credit == 1
    assert compare_text(b"".join(lines), b"".join([*lines[1:], lines[1]]), ANY).credit == 0


@pytest.mark.parametrize(
    ("comparison", "expected", "got", "fault"),
    [
        (FLOAT, [0.3, None], [0.1 + 0.2, None], ""),
        (EXACT, 0.3, 0.1 + 0.2, "expected 0.3, got 0.30000000000000004"),
        (FLOAT, 10**9, 10**9 + 1, "expected"),
        (FLOAT, [[1, 2], [3]], [[1, 2], [4]], "at [1][0]: expected 3, got 4"),
        (FLOAT, [1], [1, 1], "expected 1 item, got 2"),
        (ANY, [[1, 2], [3]], [[3], [1, 2]], ""),
        (ANY, [[1, 2], [3]], [[3], [2, 1]], "[1, 2] is missing"),
        (NESTED, [[1, 2], [None]], [[None], [2, 1]], ""),
        (
            Comparison(absolute=0.01, order="any"),
            [[1.0, 5.0], [1.001, 2.0]],
            [[1.001, 5.0], [1.0, 2.0]],
            "",
        ),
        (Comparison(absolute=0.01, order="any"), [1.0, 2.0], [1.001, 2.5], "2.0 is missing"),
    ],
)
def test_values(comparison, expected, got, fault):
    check = compare_values(expected, got, comparison)
    assert check.credit == (not fault)
    assert fault in check.message


NUMBERS = """0 -0 1 1.0 1. +1 1.000001 1.0000010001 1.00000101 0.999999 .5 5e-1 5E-1 1e 1e+ e1 . - 1e999
1e-999 1e308 -1e308 nan inf 1_0 10 0x10 1e0001 1e00001 1000000 1000001 1000001.1 9007199254740993
9007199254740992 0.000001 1e-260 100000000000000000000001 1e23 yes YES \x00 \x01a \x01A \xe9 \xc9"""
SPACES = b" ", b" ", b"\n", b"\n", b"\r\n", b"\t", b"\x0b", b"\x0c", b"\r", b" \n\n"


def plainly(expected, got, comparison):
    """The rule, with nothing done for speed."""

    def same(one, other):
        pairs = zip_longest(one.split(), other.split())
        return all(a == b or text._same_token(a, b, comparison) for a, b in pairs)

    if not comparison.keeps_lines:
        return same(expected, got)
    return all(starmap(same, zip_longest(expected.split(b"\n"), got.split(b"\n"), fillvalue=b"")))


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_comparisons_give_the_plain_ones_verdicts(monkeypatch, seed):
    if agreement.native() is None:
        pytest.skip("there is no C compiler")
    rng, words, verdicts = random.Random(seed), NUMBERS.encode("latin-1").split(), Counter()
    monkeypatch.setattr(text, "_BATCH", 3)

    def near(word):
        if rng.random() < 0.1 or not NUMBER.fullmatch(word):
            return rng.choice([word, word, word.upper(), rng.choice(words)])
        x, off = float(word), rng.choice([0, 0, 0.5, 1, -1, 1 + 1e-8, 1 + 2e-8]) * 1e-6
        return rng.choice([b"%r", b"%.9f", b"%.20e"]) % rng.choice([x + off, x * (1 + off)])

    for _ in range(2500):
        monkeypatch.setattr(text, "_PIECE", rng.choice([1, 5, 1000]))
        absolute, relative = (rng.choice([None, 0.0, 1e-6, 1e-6, 2.0]) for _ in "ar")
        flags = {name: rng.random() < 0.4 for name in ("ignore_case", "keeps_lines")}
        comparison = Comparison(absolute=absolute, relative=relative, **flags)
        drawn = b"%r" % (rng.uniform(-1, 1) * 10 ** rng.randint(-30, 30))
        items = [(rng.choice([*words, *[drawn] * 20]), rng.choice(SPACES)) for _ in range(5)]
        items = items[: rng.randint(0, 5)]
        expected = b"".join(word + space for word, space in items)
        got = b"".join(
            (near(word) if rng.random() < 0.5 else word)
            + (rng.choice([*SPACES, b""]) if rng.random() < 0.2 else space)
            for word, space in items + items[: rng.random() < 0.1]
        )
        checks = []
        for least in (0, math.inf):
            monkeypatch.setattr(text, "_NATIVE_FROM", least)
            checks.append(compare_text(expected, got, comparison))
        is_right = plainly(expected, got, comparison)
        assert checks[0] == checks[1], (expected, got, comparison)
        assert checks[0].credit == is_right, (expected, got, comparison)
        verdicts[is_right] += expected != got
    assert min(verdicts[True], verdicts[False]) > 300


def test_the_native_code_settles_an_ordinary_right_answer_by_itself():
    if agreement.native() is None:
        pytest.skip("there is no C compiler")
    texts = [b"0.3333333 ", b"-2.5e3\nno"], [b"0.333333333\n-2500.001 ", b"no\n"]
    assert agreement.agreeing(*map(iter, texts), FLOAT) is None
    assert agreement.agreeing(*map(iter, texts), TOKENS) == 0


@pytest.mark.parametrize("seed", range(3))
def test_rows_of_doubles_are_right_if_any_order_of_them_is(seed):
    rng, verdicts = random.Random(seed), Counter()
    for _ in range(400):
        rules = rng.choice(
            [ANY._replace(absolute=1), ANY._replace(relative=0.3), ANY._replace(relative=1)]
        )
        size = rng.randint(1, 5)
        expected, got = (
            [[float(rng.randint(-1, 3)), float(rng.randint(3, 5))] for _ in range(size)]
            for _ in "eg"
        )
        fixed = rules._replace(order="fixed")
        is_right = any(compare_values(expected, list(p), fixed).credit for p in permutations(got))
        assert compare_values(expected, got, rules).credit == is_right, (expected, got, rules)
        verdicts[is_right] += 1
    assert min(verdicts.values()) > 50


@pytest.mark.parametrize("step", [0, 1e-7, 1])
def test_rows_of_doubles_are_not_each_compared_with_all(monkeypatch, step):
    rng, calls = random.Random(1), Counter()
    expected = [[float(n % 2), n * step + 0.0] for n in range(1000)]
    got = [[x + rng.uniform(-4e-7, 4e-7) for x in row] for row in rng.sample(expected, 1000)]
    close_enough = Comparison.close_enough
    monkeypatch.setattr(
        Comparison, "close_enough", lambda *args: calls.update("c") or close_enough(*args)
    )
    assert compare_values(expected, got, FLOAT._replace(order="any")).credit
    assert calls["c"] < 10_000


@pytest.mark.parametrize("seed", range(2))
def test_a_fault_far_into_a_long_output_is_placed_as_the_plain_code_places_it(monkeypatch, seed):
    rng, verdicts = random.Random(seed), Counter()
    for _ in range(400):
        monkeypatch.setattr(text, "_PIECE", rng.choice([70, 300, 5000]))
        words = [b"%d" % rng.randrange(10 ** rng.choice([1, 3, 90])) for _ in range(60)]
        expected, got = (b"".join(w + rng.choice(SPACES[:6]) for w in words) for _ in "eg")
        got = bytearray(rng.choice([got, expected.replace(b" ", b"\n")]))
        got[(at := rng.randrange(len(got))) : at + rng.randint(0, 1)] = rng.choice(
            [b"", b" ", b"7"]
        )
        checks = set()
        for least in (0, math.inf):
            monkeypatch.setattr(text, "_NATIVE_FROM", least)
            checks.add(compare_text(expected, bytes(got), TOKENS))
        assert [check.credit for check in checks] == [expected.split() == got.split()]
        verdicts[checks.pop().credit] += 1
    assert min(verdicts[0], verdicts[1]) > 20
