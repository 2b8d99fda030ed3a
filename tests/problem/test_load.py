"""problem.yaml is read strictly, by type, with a file and a line on every error."""

import json

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CONSTRAINED, FIRST_SUM, RIGHT, ROOT

from judge.model.errors import InputError
from judge.model.limits import MIB, Limits
from judge.problem.catalog import known_problems, load_problem
from judge.problem.fingerprint import fingerprint
from judge.problem.load import load_file
from judge.problem.spec import json_schema

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("limits:", "limit:", ":8: unknown key 'limit' (did you mean 'limits'?)"),
        ("title:", "Title:", ":2: unknown key 'Title' (did you mean 'title'?)"),
        ("format: 1\n", "", ":1: the file lacks the key 'format'"),
        (
            "format: 1",
            "format: 3\nnovelty: 1",
            ":1: this judge reads up to format 2, not 3; upgrade",
        ),
        ("  returns: int\n", "", ":3: 'signature' lacks the key 'returns'"),
        ("returns: int", "returns: itn", ":7: unknown type 'itn' (did you mean 'int'?)"),
        ("returns: int", "returns: void", ":7: a method that returns nothing needs 'changes"),
        ("method: firstSum", "method: first sum", ":5: 'method' must be an identifier"),
        ("k: int", "class: int", ":6: 'class' cannot be a name"),
        ('"int[]"', "int[]", ":6: malformed YAML"),
        ("  method:", "\tmethod:", "indent with spaces, not tabs"),
        ("time: 1s", "time: fast", ":8: this limit must be from 1ms to 600s"),
        ("256MiB", "256", ":8: this limit must be from 16MiB"),
        ("k: 2}", "k: 2, k: 3}", ":10: 'k' is already given on line 10"),
        ("k: 2}", "kk: 2}", ":10: unknown key 'kk' (did you mean 'k'?)"),
        ("k: 2}", "k:2}", ":10: "),
        (", k: 2}", "}", ":10: 'args' lacks a value for 'k'"),
        ("k: 2}", 'k: "2"}', ":10: k must be a whole number, but the quotes"),
        ("k: 2}", "k: true}", ":10: k must be a whole number, not 'true'"),
        ("k: 2}", "k: 1:30}", ":10: k must be a whole number, not '1:30'"),
        ("[4, 5, 6]", "[4, 5, 3000000000]", ":10: numbers[2] is 3000000000, an integer, but"),
        ("[4, 5, 6]", "4", ":10: numbers, of type int[], must be a list"),
        (
            "k: 2}",
            "k: 4}",
            ":10: this case breaks its constraints: k is 4, outside 1..len(numbers), which is 1..3",
        ),
        ("    expected: 9\n", "", ":10: an example needs its 'expected'"),
        ("solution.py", "absent.py", ":12: "),
        ("1..len(numbers)", "1..len(number)", ":15: 'number' is not a parameter (did you mean"),
        ("1..len(numbers)", "1..__import__('os')", ":15: cannot read the bound"),
        ("1..len(numbers)", "1..9^9^9^9", ":15: cannot read the bound"),
        ("1..len(numbers)", "5..1", ":15: nothing lies in '5..1'"),
        ("1..len(numbers)", "1-5", ":15: '1-5' is not a range"),
        ("length:", "lenght:", ":14: unknown key 'lenght' (did you mean 'length'?)"),
        ("title: Sum", "title: !!python/object/apply:os.system Sum", ":2: tags are not allowed"),
        ("title: Sum", "title: \x07Sum", ":2: a control character"),
        ("limits:", "---\nlimits:", ":9: a second document begins"),
        ("limits:", "deep: " + "[" * 90 + "]" * 90 + "\nlimits:", ":8: nested more than 64 deep"),
        ("limits:", "deep: " + "[" * 100_000 + "\nlimits:", "nest"),
        ("limits:", "loop: &a [*a]\nlimits:", ":8: no anchor '&a' is complete"),
        ("limits:", BOMB + "limits:", "more than 1,000,000 values"),
        ("limits:", "groups: [{name: a/b}]\nlimits:", ":8: 'name' must be a name of letters"),
        (
            "limits:",
            "groups: [{name: a, points: 1}, {name: b}]\nlimits:",
            ":8: this group lacks 'points'",
        ),
        ("limits:", "groups: [{name: a, generate: [f]}]\nlimits:", ":8: 'f' needs a generator"),
        (
            "limits:",
            "checker: token\nlimits:",
            ":8: unknown checker 'token' (did you mean 'tokens'?)",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_with_its_line(make_problem, old, new, error):
    with pytest.raises(InputError, match=r"problem\.yaml:\d+: ") as caught:
        make_problem(CONSTRAINED.replace(old, new), solution_py=RIGHT)
    assert error in str(caught.value)


@pytest.mark.parametrize(
    ("type", "written", "meant"),
    [
        (
            "string[]",
            "[no, 1:30, 010, 1e3, null, 2026-01-01, 0x1F, ~]",
            ["no", "1:30", "010", "1e3", "null", "2026-01-01", "0x1F", "~"],
        ),
        ("char[]", "[1, y, N, '-']", ["1", "y", "N", "-"]),
        ("char[][]", "[010, [1, B, 2]]", [["0", "1", "0"], ["1", "B", "2"]]),
        ("int[]", "[010, -7, +3, 1_000]", [10, -7, 3, 1000]),
        ("long", "9007199254740993", 9007199254740993),
        ("double[]", "[1, 1e3, .5]", [1.0, 1000.0, 0.5]),
        ("bool[]", "[true, False, no]", [True, False, False]),
        ("string?[]", "[null, 'null']", [None, "null"]),
        ("TreeNode", "[1, null, 2, null, null]", [1, None, 2]),
    ],
)
def test_the_type_decides_and_yaml_does_not(make_problem, type, written, meant):
    problem = make_problem(f"""
        format: 1
        title: 1:30
        signature: {{method: same, params: {{no: "{type}"}}, returns: "{type}"}}
        examples: [{{args: {{no: {written}}}, expected: {written}}}]
    """)
    (example,) = problem.examples
    assert problem.title == "1:30"
    assert repr(json.loads(example.input)) == repr([meant])
    assert repr(json.loads(example.expected)) == repr(meant)


@pytest.mark.parametrize(
    ("rule", "value", "fault"),
    [
        ("{length: 2..3}", "[[1]]", "a has length 1, outside 2..3"),
        (
            "{each: {length: len(a)}}",
            "[[1], [2]]",
            "a[0] has length 1, but must be len(a), which is 2",
        ),
        ("{rectangular: true}", "[[1], []]", "a has rows of different lengths"),
        ("{each: {each: -10^2..2*5}}", "[[1, 11, 2]]", "a[0][1] is 11, outside -10^2..2*5"),
        ("{each: {each: {values: [1, 3]}}}", "[[1, 2, 3]]", "a[0][1] is 2, which is not one of"),
        ("{each: {sorted: true}}", "[[2, 1]]", "a[0] is not sorted"),
        ("{distinct: true}", "[[1], [1]]", "a has the same item twice"),
        ("{each: {items: [0..1, 5..]}}", "[[1, 4]]", "a[0][1] is 4, outside 5.."),
        ("{length: 'len(a[3])'}", "[]", "has no value here"),
    ],
)
def test_each_kind_of_constraint_bites(make_problem, rule, value, fault):
    spec = f"""
        format: 1
        title: Rules
        signature: {{method: f, params: {{a: "int[][]"}}, returns: int}}
        examples: [{{args: {{a: {value}}}, expected: 0}}]
    """
    assert make_problem(spec).max_score == 100
    with pytest.raises(InputError, match="breaks its constraints") as caught:
        make_problem(f"{spec}    constraints: {{a: {rule}}}")
    assert fault in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_way_of_saving_gives_the_same_problem(write_problem, encoding):
    folder = write_problem(FIRST_SUM.replace("Sum of", "Café:sum of"))
    clean = load_problem(folder)
    text = (folder / "problem.yaml").read_text(encoding="utf-8")
    (folder / "problem.yaml").write_bytes(
        f"\n---\n{text}\n\n".replace("\n", "\r\n").encode(encoding)
    )
    again = load_problem(folder)
    assert (again.title, fingerprint(again)) == (clean.title, fingerprint(clean))


def test_limits_are_optional_and_take_the_usual_units(make_problem):
    assert make_problem(FIRST_SUM.replace("limits:", "#")).limits == Limits(2, 256 * MIB, 8 * MIB)
    spec = FIRST_SUM.replace("1s, memory: 256MiB", "500 ms, memory: 1GB")
    assert make_problem(spec).limits == Limits(0.5, 1024 * MIB, 8 * MIB)


def test_the_fingerprint_follows_what_matters_and_nothing_else(make_problem):
    def of(spec=CONSTRAINED, name="sum", helper="x = 1", **files):
        files = {"solution_py": f"import helper\n{RIGHT}", "helper_py": helper, **files}
        return fingerprint(make_problem(spec, name, **files))

    same = {
        of(),
        of(name="moved"),
        of("# A comment\n" + CONSTRAINED),
        of(statement_md="Hi", other_py=""),
    }
    changed = {
        of(helper="x = 2"),
        of(CONSTRAINED + "seed: 1\n"),
        of(CONSTRAINED.replace("1s", "2s")),
    }
    assert (len(same), len(same | changed)) == (1, 4)


def test_a_problem_is_found_by_path_name_or_alias(write_problem, tmp_path, monkeypatch):
    folder = write_problem(name="problems/Sum")
    write_problem("[", name="problems/broken")
    monkeypatch.chdir(tmp_path)
    assert {load_problem(n).id for n in (folder, folder / "problem.yaml", "sUM")} == {"Sum"}
    assert {load_problem(n).id for n in ("529", "MineSweeper")} == {"minesweeper"}
    with pytest.raises(InputError, match="did you mean 'minemapper'"):
        load_problem("minemaper")


def test_the_published_schema_is_current_and_accepts_every_problem():
    assert json.loads((ROOT / "docs/problem.schema.json").read_text()) == json_schema()
    checker = jsonschema.Draft202012Validator(json_schema())
    for path in [*known_problems().values(), *ROOT.glob("examples/problems/*/problem.yaml")]:
        checker.validate(yaml.safe_load(path.read_text(encoding="utf-8")))
    assert not checker.is_valid(yaml.safe_load(FIRST_SUM.replace("limits", "limit")))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mangled")
    (folder / "solution.py").write_text(RIGHT)
    return folder


PIECES = [*"[]{}:,-&*!|>'\"#\n \t.0?", "null", "[]", "{}", "each", "..", "len(", "TreeNode", "k"]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(CONSTRAINED)),
    st.integers(0, 25),
    st.lists(st.sampled_from(PIECES), max_size=3),
)
def test_any_mangling_loads_or_is_refused_by_name(folder, start, length, pieces):
    path = folder / "problem.yaml"
    path.write_text(CONSTRAINED[:start] + "".join(pieces) + CONSTRAINED[start + length :])
    try:
        said = load_file(path).path
    except InputError as error:
        said = str(error)
    assert said.startswith(str(path))


def test_a_package_that_is_given_as_a_problem_is_sent_to_import(tmp_path):
    (tmp_path / "data/secret").mkdir(parents=True)
    (tmp_path / "problem.yaml").write_text("name: Pizza\nlicense: cc0\n")
    with pytest.raises(InputError, match=r"ICPC or Kattis package.*judge import"):
        load_problem(tmp_path)
