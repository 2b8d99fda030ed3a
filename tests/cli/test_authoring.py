"""verify, stress, mutate, harden and new, as a setter uses them."""

import re

import pytest
from samples import CONSTRAINED, FIRST_SUM, RIGHT, ROOT, first_sum, json_lines

WEAK = (
    CONSTRAINED + "# Keep this.\ngroups: [{name: few, cases: [{args: {numbers: [1, 1], k: 2}}]}]\n"
)
LOOPS = first_sum("total = 0", "for i in range(k):", "    total += numbers[i]", "return total")
POSITIVE_ONLY = first_sum("return sum(n for n in numbers[:k] if n > 0)")
GENERATED = CONSTRAINED + "generator: generator.py\n"


def checks(done):
    return [f"{c['status']} {c['check']}: {c['message']}" for c in json_lines(done)[0]["checks"]]


@pytest.mark.parametrize("kind", [[], ["--stdin"]])
def test_a_new_problem_verifies_at_once_and_is_never_overwritten(cli, tmp_path, kind):
    assert cli("new", "my-problem", *kind).returncode == 0
    assert cli("verify", "--strict", cwd=tmp_path / "my-problem").returncode == 0
    assert "My problem" in cli("show", "my-problem").stdout
    assert cli("new", "my-problem").returncode == 2


@pytest.mark.parametrize("name", sorted(p.name for p in (ROOT / "examples/problems").iterdir()))
def test_every_example_verifies(cli, name):
    if name == "numpy":
        pytest.importorskip("numpy")
    done = cli("verify", ROOT / "examples/problems" / name, "--json", "--jobs", 1)
    if lacking := [check for check in checks(done) if "not judged" in check]:
        pytest.skip(lacking[0])
    assert [check for check in checks(done) if not check.startswith("ok")] == []
    docs = (page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert any(f"examples/problems/{name}" in text for text in docs)


@pytest.mark.parametrize("name", ["minesweeper", "minemapper"])
def test_the_bundled_problems_verify(cli, name):
    done = cli("verify", name, "--json")
    assert done.returncode == 0, checks(done)
    if lacking := [check for check in checks(done) if "not judged" in check]:
        pytest.skip(lacking[0])
    # The time limit's margin depends on the machine.
    assert [c for c in checks(done) if not c.startswith(("ok", "warning time limit"))] == []
    assert 80 <= len(json_lines(cli("gen", name, "--json"))) <= 150


@pytest.mark.parametrize(
    ("spec", "files", "said", "status"),
    [
        (
            CONSTRAINED.replace("solution.py", "[solution.py, other.py]"),
            {"other_py": POSITIVE_ONLY},
            "failed references: other.py disagrees on tests/",
            1,
        ),
        (
            GENERATED,
            {
                "generator_py": "import os\ndef generate(rng): return {'numbers': [b % 99 for b in os.urandom(9)], 'k': 1}"
            },
            "failed generator: the generator is not deterministic",
            1,
        ),
        (WEAK, {}, "warning bounds: no case has len(numbers) = 1000", 0),
        (
            GENERATED,
            {"generator_py": "def generate(rng): return {'numbers': [0, rng.int(0, 99)], 'k': 1}"},
            "warning answers: one answer dominates",
            0,
        ),
        (
            WEAK.replace("[1, 1]", "[4, 5, 6]"),
            {},
            "warning duplicates: few/1 has the same input as examples/1",
            0,
        ),
        (
            WEAK,
            {"submissions/wrong_answer/a_py": POSITIVE_ONLY},
            "failed submissions: wrong_answer/a.py should get WA, but gets AC",
            1,
        ),
        (
            FIRST_SUM,
            {
                "submissions/accepted/a_py": first_sum(
                    "while time.process_time() < 0.6: pass", "return 9"
                )
            },
            "try a limit of 1.5 s",
            0,
        ),
        (
            FIRST_SUM,
            {
                "submissions/accepted/a_py": RIGHT,
                "submissions/time_limit_exceeded/a_py": first_sum(
                    "while time.process_time() < 1.2: pass", "return 9"
                ),
            },
            "is too near: the slowest accepted, accepted/a.py, takes",
            0,
        ),
    ],
    ids=range(8),
)
def test_verify_reports(cli, write_problem, spec, files, said, status):
    done = cli("verify", write_problem(spec, solution_py=RIGHT, **files), "--json")
    assert any(said in check for check in checks(done)), checks(done)
    assert done.returncode == status


def test_the_report_is_one_page_in_which_text_stays_text(cli, write_problem, tmp_path):
    spec = WEAK.replace("Sum of the first k", "<script>alert(1)</script>")
    folder = write_problem(
        spec, solution_py=RIGHT, **{"submissions/wrong_answer/<b>_py": first_sum("return 2")}
    )
    assert cli("verify", folder, "--report", "out/report.html").returncode == 0
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "<script>alert" not in page
    assert all(
        part in page for part in ("wrong_answer/&lt;b&gt;.py", "examples/1: WA", "few/1: AC")
    )


def test_stress_finds_shrinks_repeats_and_saves(cli, write_problem, tmp_path):
    folder = write_problem(WEAK, solution_py=RIGHT)
    (tmp_path / "a.py").write_text(POSITIVE_ONLY)
    assert cli("run", folder, "a.py").returncode == 0
    first = cli("stress", folder, "a.py", "--json", "--seconds", 100)
    (line,) = json_lines(first)
    assert (first.returncode, line["verdict"]) == (1, "WA")
    assert line["counterexample"] == {"args": {"numbers": [-1], "k": 1}, "expected": -1, "got": 0}
    again = cli(
        "stress",
        folder,
        "a.py",
        "--json",
        "--seconds",
        100,
        "--seed",
        line["seed"],
        "--save",
        "-j",
        1,
    )
    assert json_lines(again)[0]["tried"] == line["tried"]
    assert cli("run", folder, "a.py").returncode == 1


def test_stress_on_a_right_solution_and_on_a_problem_without_a_reference(cli, write_problem):
    folder = write_problem(WEAK, solution_py=RIGHT)
    done = cli("stress", folder, folder / "solution.py", "--seconds", 0.5, "--json")
    assert (done.returncode, json_lines(done)[0]["counterexample"]) == (0, None)
    done = cli("stress", write_problem(name="bare"), folder / "solution.py")
    assert (done.returncode, "add 'reference" in done.stderr) == (2, True)


def test_harden_kills_what_mutate_found_and_leaves_the_yaml_alone(cli, write_problem):
    folder = write_problem(
        WEAK,
        solution_py=LOOPS.replace("numbers[i]", "max(numbers[i], -100)"),
        **{"submissions/wrong_answer/a_py": POSITIVE_ONLY},
    )
    (folder / "found.yaml").write_text("format: 1\n# Mine.\ncases:\n- args: {numbers: [7], k: 1}\n")

    def survivors():
        done = cli("mutate", folder, "--json")
        (line,) = json_lines(done)
        assert line["mutants"] == line["killed"] + len(line["survivors"])
        return done.returncode, {bool(each["counterexample"]) for each in line["survivors"]}

    assert survivors() == (1, {True, False})
    shown = cli("mutate", folder).stdout
    assert all(
        part in shown
        for part in ("here is an input that kills it", "no difference found in", "  +  ")
    )
    assert cli("harden", folder).returncode == 0
    assert survivors() == (0, {False})
    assert cli("verify", folder).returncode == 0
    assert (folder / "problem.yaml").read_text() == WEAK
    assert (
        "# Mine.\ncases:\n- args: {numbers: [7], k: 1}\n- group"
        in (folder / "found.yaml").read_text()
    )
    assert "Nothing to add" in cli("harden", folder).stdout


# Each is a line of a mutant that gives the same answers as its reference, with the reason.
EQUIVALENT = {
    "minesweeper": {
        "rows, columns = len(board), len(board[-1])": "a board is rectangular",
        "return [(square[0] - down, square[1] + right) for down, right in product((-1, 0, 1), repeat=2)]": "the same block, whose first four still have one of each opposite pair",
        "return [(square[0] + down, square[1] - right) for down, right in product((-1, 0, 1), repeat=2)]": "likewise",
        "pass": "it drops the halving of paths, which only saves time",
        "for earlier in block(at)[:5]:": "the fifth is the square itself",
    },
    "minemapper": {"walked, marked = 1, 1": "the first square is never a mine"},
}


@pytest.mark.parametrize("name", EQUIVALENT)
def test_the_bundled_problems_kill_every_mutant_that_is_not_equivalent(cli, name):
    (line,) = json_lines(cli("mutate", name, "--json"))
    assert line["mutants"] > 100
    changed = [re.search(r"^\+ +(.*)", each["diff"], re.MULTILINE)[1] for each in line["survivors"]]
    assert sorted(changed) == sorted(EQUIVALENT[name])


def test_stress_shows_no_score_beside_a_failure_and_needs_a_real_time(cli, tmp_path):
    source = tmp_path / "zero.py"
    source.write_text("class MineMapper:\n    def numClear(self, layout): return 0\n")
    done = cli("stress", "minemapper", source, "--seconds", "600")
    assert done.stdout.startswith("WA")
    assert "/100" not in done.stdout.splitlines()[0]
    assert cli("stress", "minemapper", source, "--seconds", "nan").returncode == 2
