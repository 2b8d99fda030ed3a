"""Mutants of references in C++, Java and JavaScript."""

import json
import subprocess
from contextlib import closing

import pytest

from judge.authoring.combining import combinations
from judge.authoring.reference_mutants import mutants_of_reference
from judge.authoring.trials import Suspect
from judge.languages.registry import missing_toolchain

STDIN = """
    format: 2
    title: Sum
    kind: stdin
    input: [n, "a[n]"]
    constraints: {n: 1..2, a: {each: {values: [1, 2, 5, 2000000000]}}}
    examples: [{input: "2\\n1 2\\n", expected: 3}]
    groups: [{name: weak, cases: [{input: "1\\n5\\n"}]}]
    reference: solution.%s
"""
FUNCTION = """
    format: 2
    title: Sum
    signature: {method: total, params: {a: "int[]"}, returns: long}
    constraints: {a: {length: 1..2, each: {values: [1, 2, 5, 2000000000]}}}
    examples: [{args: {a: [1, 2]}, expected: 3}]
    groups: [{name: weak, cases: [{args: {a: [5]}}]}]
    reference: solution.%s
"""
ENDINGS = {"cpp": "cpp", "java": "java", "javascript": "js"}


def needs(language):
    if reason := missing_toolchain(language):
        pytest.skip(reason)


@pytest.fixture
def changed(make_problem):
    """The lines that mutants have in place of the reference's, by kind."""

    def lines(ending, code, spec=STDIN):
        problem, kinds = make_problem(spec % ending, **{f"solution_{ending}": code}), {}
        for mutant in mutants_of_reference(problem, problem.references[0]):
            added = [line[1:].strip() for line in mutant.diff.split("\n")[2:] if line[:1] == "+"]
            kinds.setdefault(mutant.kind, []).append(" / ".join(added))
        return kinds

    return lines


@pytest.mark.parametrize("ending", ENDINGS.values())
def test_every_language_gets_every_kind(changed, ending):
    body = """
        for (i = 0; i < n; i++) {
            if (a && !b) continue;
            s += Math.max(i, x.size()); // é < 7
        }
    """
    head = {"cpp": "int main() {%s}", "java": "class A { void f() {%s} }", "js": "%s"}[ending]
    kinds = changed(ending, head % body)
    assert "for (i = 0; i <= n; i++) {" in kinds["comparison"]
    assert "for (i = 0; i < n - 1; i++) {" in kinds["bound"]
    assert "s += Math.max(i, x.size() - 1); // é < 7" in kinds["bound"]
    assert "s += Math.min(i, x.size()); // é < 7" in kinds["operator"]
    assert kinds["constant"] == ["for (i = -1; i < n; i++) {", "for (i = 1; i < n; i++) {"]
    assert {"if (a) continue;", "if (true) continue;"} < set(kinds["dropped condition"])
    assert "if (a && !b) ;" in kinds["dropped statement"]
    assert {"if (a && !b) break;", "break; }"} == set(kinds["loop ends early"])


def test_what_decides_no_answer_is_left_alone(changed):
    code = """
        const int N = 100 + 5;
        std::array<int, 2 + 2> a[N + 1];
        int unused(int x) { return x + 1; }
        int main() {
            std::ios::sync_with_stdio(false); std::cin.tie(0);
            assert(N > 1);
            std::cerr << 1 + 1;
        #ifdef LOCAL
            freopen("in", "r", stdin);
        #endif
            return 0;
        }
    """
    assert changed("cpp", code) == {}
    assert changed("cpp", "int main() { puts(1 + 1); }", FUNCTION) == {}


@pytest.mark.parametrize("ending", ENDINGS.values())
def test_a_source_that_is_broken_or_very_deep_is_read_as_far_as_can_be(changed, ending):
    changed(ending, "int main( { for (;; if ) } long x = ; printf(); a ? : }} rep(")
    changed(ending, f"int main() {{ x = {'(' * 1200}y{')' * 1200}; }}")


@pytest.mark.parametrize(
    ("ending", "code", "narrowed"),
    [
        (
            "cpp",
            """
            typedef long long ll;
            std::vector<ll> row;
            int main() {
                ll s = 1LL * a * (ll) b;
                for (ll i = 0; i < s; i++) printf("%lld%% %lld", i, s);
            }
            """,
            [
                "std::vector<int> row;",
                'int s = 1LL * a * (ll) b; / for (ll i = 0; i < s; i++) printf("%lld%% %d", i, s);',
                "ll s = 1 * a * (ll) b;",
                "ll s = 1LL * a * (int) b;",
            ],
        ),
        ("cpp", "#define int long long\nsigned main() { int s; }", ["signed main() { signed s; }"]),
        (
            "java",
            """
            class A {
                long[] row = new long[n];
                long f() { long s = Long.MAX_VALUE; s = (long) a * b; return s; }
            }
            """,
            [
                "int[] row = new int[n];",
                "int f() { long s = Long.MAX_VALUE; s = (long) a * b; return (int) (s); }",
                "long f() { int s = Integer.MAX_VALUE; s = (int) ((long) a * b); return s; }",
                "long f() { long s = Long.MAX_VALUE; s = (int) a * b; return s; }",
            ],
        ),
        (
            "js",
            "let s = 0n + BigInt(a);\nlet m = Math.floor(a / b);",
            ["let s = 0 + Number(a);", "let m = ((a / b) | 0);"],
        ),
    ],
)
def test_types_are_narrowed_as_a_person_would_write_them(changed, ending, code, narrowed):
    assert changed(ending, code)["narrowed type"] == narrowed


AWKWARD = """
    #include <cstdio>
    #define rep(i, n) for (int i = 0; i < (n); i++)
    struct Sum { long long all; Sum operator+(int x) { return {all + x}; } };
    constexpr int twice(int x) { return x * 2; }
    int main() {
        int n, a[twice(2)] = {};
        scanf("%d", &n);
        rep(i, n) scanf("%d", &a[i]);
        Sum sum{};
        auto add = [&](int x) { if (x > 1) sum = sum + x; else sum.all += x; };
        rep(i, n) { add(a[i]); }
        long long shown = sum.all;
        switch (n) { case 9: shown = 0; break; }
        printf("%lld\\n", shown);
    }
"""


def test_one_program_holds_the_mutants_and_each_acts_as_it_does_alone(
    bench, make_problem, tmp_path
):
    needs("cpp")
    problem = make_problem(STDIN % "cpp", solution_cpp=AWKWARD)
    mutants = dict(enumerate(mutants_of_reference(problem, problem.references[0]), 1))
    (combination,) = combinations(problem, problem.references[0])
    combined = combination.run(bench)
    (wrong,) = combined.wrong
    assert "sum = sum - x" in mutants[wrong].diff
    assert {mutants[n].line for n in mutants.keys() - combined.held - combined.wrong} == {4, 5}
    # Those of the other lines read what was never set.
    compared = [n for n in sorted(combined.held) if mutants[n].line in (11, 13)]
    answers, input = set(), b"3\n1 2000000000 2000000000\n"
    for number in compared:
        (tmp_path / "alone.cpp").write_text(mutants[number].source.content)
        subprocess.run(["g++", "-w", "-o", "alone", "alone.cpp"], cwd=tmp_path, check=True)
        alone = subprocess.run([tmp_path / "alone"], input=input, capture_output=True, check=True)
        with closing(Suspect(problem, combined.source, mutant=number).program(bench)) as program:
            assert program.run(input).answer == alone.stdout, mutants[number].diff
        answers.add(alone.stdout)
    assert len(answers) > 3


AWKWARD_JAVA = """
    class Solution {
        long total(int[] a) {
            long sum = 0;
            int at;
            at = 0;
            rounds: while (true) {
                sum += a[at];
                if (++at < a.length) continue rounds;
                return sum;
            }
        }
    }
"""


def test_java_mutants_share_a_program_though_some_spoil_its_flow(bench, make_problem):
    needs("java")
    problem = make_problem(FUNCTION % "java", solution_java=AWKWARD_JAVA)
    mutants = dict(enumerate(mutants_of_reference(problem, problem.references[0]), 1))
    (combination,) = combinations(problem, problem.references[0])
    combined = combination.run(bench)
    assert len(combined.held) > len(mutants) / 2
    assert not any(mutants[n].line == 6 and "dropped" in mutants[n].kind for n in combined.held)
    input = problem.kind.encode({"a": [2000000000, 2000000000]})
    for change, answer in (("int sum = 0", -294967296), ("sum -= a[at]", -4000000000)):
        (number,) = (n for n in combined.held if change in mutants[n].diff)
        with closing(Suspect(problem, combined.source, mutant=number).program(bench)) as program:
            assert problem.kind.answer_of(program.run(input).answer) == answer


def test_a_program_that_is_not_the_reference_holds_no_mutant(bench, make_problem):
    needs("cpp")
    code = '#include <cstdio>\nint main() { printf("%d", __LINE__ + 1); }'
    problem = make_problem(STDIN % "cpp", solution_cpp=code)
    (combination,) = combinations(problem, problem.references[0])
    assert not combination.run(bench).held


SUMS = {
    "cpp-stdin": """
        #include <cstdio>
        int main() {
            long long s = 0;
            int n, x;
            for (int got = scanf("%d", &n); ~scanf("%d", &x);) s += x;
            printf("%lld", s);
        }
    """,
    "cpp-function": """
        long long total(vector<int> a) { return accumulate(a.begin(), a.end(), 0LL); }
    """,
    "java-function": """
        class Solution { long total(int[] a) {
            return Arrays.stream(a).asLongStream().sum();
        } }
    """,
    "javascript-function": """
        const total = (a) => new Float64Array([eval(a.join("+"))]).at();
    """,
}


@pytest.mark.parametrize("name", SUMS)
def test_mutate_finds_the_overflow_that_the_cases_miss(cli, write_problem, name):
    language, kind = name.split("-")
    needs(language)
    spec = (STDIN if kind == "stdin" else FUNCTION) % ENDINGS[language]
    folder = write_problem(spec, **{f"solution_{ENDINGS[language]}": SUMS[name]})
    done = cli("mutate", folder, "--json", "--jobs", "1")
    assert done.returncode == 1, done.stderr
    killable = [each for each in json.loads(done.stdout)["survivors"] if each["counterexample"]]
    assert {each["kind"] for each in killable} == {"narrowed type"}
    if name == "cpp-stdin":
        (added,) = json.loads(cli("harden", folder, "--json").stdout)["added"]
        assert added["kills"] == ["solution.cpp:4 (narrowed type)"]
        assert int(added["expected"]) >= 2**31


def test_a_reference_in_another_language_is_refused_with_the_reason(cli, write_problem):
    done = cli("mutate", write_problem(STDIN % "c", solution_c="int main() {}"))
    assert (done.returncode, "in Python, C++, Java or JavaScript" in done.stderr) == (2, True)
