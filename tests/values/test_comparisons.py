"""The built-in comparisons accept what is right, refuse what is not, and say where."""

import pytest

from judge.kinds.text import comparison as text
from judge.kinds.text.comparison import compare_text
from judge.values.comparison import Comparison, compare_values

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
