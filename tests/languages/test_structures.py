"""Sets, maps, tuples, bigints, exceptions, printing and properties, alike in every language."""

import pytest
from languages.polyglot import installed, sample
from samples import ROOT

from judge.engine.job import Job
from judge.languages.exceptions import counterparts
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.search.explained import ExplainedJob

LANGUAGES = ("python", "java", "cpp", "javascript")
HUGE = "7" * 5000
KIT = f"""
format: 1
title: Kit
signature:
  class: Kit
  constructor: {{size: int}}
  raises: ValueError
  methods:
    invert: {{params: {{map: "Map<string,Set<int>>"}}, returns: "Map<Set<int>,string>"}}
    swap: {{params: {{pair: "Tuple<string,double>"}}, returns: "Tuple<double,string>"}}
    same: {{params: {{rows: &rows "Set<Tuple<long,char?,bool[]>>"}}, returns: *rows}}
    negate: {{params: {{n: bigint}}, returns: bigint}}
    fail: {{params: {{how: int}}, returns: int, raises: [Refused], prints: true}}
  properties:
    size: {{type: int, settable: true}}
    is_big: bool
groups:
  - name: all
    scoring: each
    cases:
      - name: maps
        args: {{size: 0, calls: [[invert, {{'é"': [2, 1], b: []}}], [invert, {{}}]]}}
        expected: [{{"[1, 2]": 'é"', "[]": b}}, {{}}]
      - name: tuples
        args:
          size: 0
          calls:
            - [swap, [a, 2]]
            - [same, [[9007199254740993, x, [true]], [1, null, []]]]
            - [same, []]
        expected: [[2, a], [[1, null, []], [9007199254740993, x, [true]]], []]
      - name: bigints
        args: {{size: 0, calls: [[negate, 0], [negate, -{2**70}], [negate, {HUGE}]]}}
        expected: [0, {2**70}, -{HUGE}]
      - name: exceptions
        args: {{size: 0, calls: [[fail, 1], [fail, 2], [fail, 3], [fail, 0]]}}
        expected:
          - {{raises: ValueError, prints: trying 1}}
          - {{raises: ValueError, prints: trying 2}}
          - {{raises: Refused, prints: trying 3}}
          - {{returns: 0, prints: trying 0}}
      - {{name: constructor, args: {{size: -1, calls: []}}, raises: ValueError}}
      - name: properties
        args: {{size: 3, calls: [[size], [is_big], [size=, 10], [size], [is_big]]}}
        expected: [3, false, null, 10, true]
      - {{name: other-exception, args: {{size: 0, calls: [[fail, 4]]}}, expected: [4]}}
      - name: wrong-exception
        args: {{size: 0, calls: [[fail, 3]]}}
        expected: [{{raises: ValueError, prints: trying 3}}]
      - {{name: wrong-print, args: {{size: 0, calls: [[fail, 0]]}}, expected: [0]}}
"""


@pytest.fixture
def judge_in(bench):
    def judge(language, problem, text, job=Job):
        name = f"work{installed(language).extensions[0]}"
        return job(problem, Source(name, text, language)).run(bench)

    return judge


def verdicts(judgement):
    assert judgement.cases, judgement.message
    return {case.name.partition("/")[2]: case.verdict.value for case in judgement.cases}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_takes_and_gives_them(judge_in, make_problem, language):
    judgement = judge_in(language, make_problem(KIT), sample("structures", language))
    assert {name: verdict for name, verdict in verdicts(judgement).items() if verdict != "AC"} == {
        "other-exception": "RTE",
        "wrong-exception": "WA",
        "wrong-print": "WA",
    }, judgement.message
    assert "trying 4" in judgement.failure.printed


SEVERAL = """
format: 1
title: Several
strict: {strict}
limits: {{output: 64KiB}}
functions:
  absent: {{returns: int, examples: [{{expected: 1}}]}}
  misfit: {{params: {{text: string}}, returns: int, examples: [{{args: {{text: a}}, expected: 1}}]}}
  listed: {{returns: "Set<int>", examples: [{{expected: [1, 2]}}]}}
  repeated: {{returns: "Set<int>", examples: [{{expected: [1]}}]}}
  pairs: {{returns: "Map<int,int>", examples: [{{expected: {{1: 2}}}}]}}
  text_keys: {{returns: "Map<int,int>", examples: [{{expected: {{1: 2}}}}]}}
  floods: {{prints: true, examples: [{{prints: x}}]}}
  grow:
    params: {{seen: "Set<string>"}}
    changes: seen
    examples: [{{args: {{seen: [{many}]}}, expected: [new, {many}]}}]
"""
SOURCES = {
    "python": """
def misfit(): return 1
def listed(): return [2, 1]
def repeated(): return [1, 1]
def pairs(): return [(1, 2)]
def text_keys(): return {"1": 2}
def floods():
    for _ in range(200): print("x" * 1000)
def grow(seen): seen.add("new")
""",
    "java": """import java.util.*;
class Solution {
    int misfit(int n) { return 1; }
    List<Integer> listed() { return List.of(2, 1); }
    int[] repeated() { return new int[] {1, 1}; }
    int[][] pairs() { return new int[][] {{1, 2}}; }
    Map<String, Integer> text_keys() { return Map.of("1", 2); }
    static void floods() { for (int i = 0; i < 200; i++) System.out.println("x".repeat(1000)); }
    void grow(Set<String> seen) { seen.add("new"); }
}""",
    "cpp": """#include <iostream>
#include <map>
#include <set>
#include <unordered_set>
#include <vector>
using namespace std;
int absent();
int misfit(vector<int> n) { return 1; }
vector<int> listed() { return {2, 1}; }
multiset<int> repeated() { return {1, 1}; }
vector<pair<int, int>> pairs() { return {{1, 2}}; }
map<string, int> text_keys() { return {{"1", 2}}; }
void floods() { for (int i = 0; i < 200; i++) cout << string(1000, 'x') << "\\n"; }
void grow(unordered_set<string>& seen) { seen.insert("new"); }
""",
    "javascript": """
const misfit = 1;
const listed = () => [2, 1], repeated = () => [1, 1], pairs = () => [[1, 2]];
const text_keys = () => new Map([["1", 2]]);
function floods() { for (let i = 0; i < 200; i++) console.log("x".repeat(1000)); }
function grow(seen) { seen.add("new"); }
""",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_of_several_functions_stands_alone(judge_in, make_problem, language):
    # Enough for the case to go in stages.
    many = ", ".join(f"{'k' * 1000}{number}" for number in range(140))
    spec = SEVERAL.replace("64KiB", "150KiB").format(strict="false", many=many)
    judgement = judge_in(language, make_problem(spec), SOURCES[language])
    assert {group.name: group.verdict.value for group in judgement.groups[1:]} == {
        "absent": "RTE",
        "misfit": "RTE",
        "listed": "AC",
        "repeated": "WA",
        "pairs": "WA",
        "text_keys": "WA",
        "floods": "OLE",
        "grow": "AC",
    }, judgement.message
    assert judgement.score == 25
    assert "absent" in judgement.message


@pytest.mark.parametrize("language", LANGUAGES)
def test_under_strict_a_list_is_no_set(judge_in, make_problem, language):
    problem = make_problem(SEVERAL.format(strict="true", many="a"))
    judgement = judge_in(language, problem, SOURCES[language])
    assert [group.name for group in judgement.groups if group.score] == ["grow"]


def test_under_strict_java_imports_what_it_uses(judge_in, make_problem):
    problem = make_problem(SEVERAL.format(strict="true", many="a"))
    judgement = judge_in("java", problem, SOURCES["java"].replace("import java.util.*;", ""))
    assert (judgement.verdict, "cannot find symbol" in judgement.message) == (Verdict.CE, True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_starter_code_compiles_and_has_all_that_is_called(judge_in, make_problem, language):
    # C++'s starter includes the whole library, which under strict is parsed afresh.
    strict = str(language != "cpp").lower()
    problems = [
        make_problem(f"{KIT}strict: {strict}\n"),
        load_problem(ROOT / "examples/problems/class-template"),
        make_problem(SEVERAL.format(strict=strict, many="a"), name="several"),
    ]
    for problem in problems:
        judgement = judge_in(language, problem, problem.kind.starter(installed(language)))
        assert {case.verdict for case in judgement.cases} - {Verdict.AC} == {Verdict.WA}
        assert judgement.notes == ()


BOX = """
format: 1
title: Box
signature:
  class: {name}
  methods:
    at: {{params: {{place: int}}, returns: string}}
    add: {{params: {{item: string}}}}
examples: [{{args: {{calls: [[add, ab], [at, 0]]}}, expected: [null, ab]}}]
"""
TEMPLATE = """template <typename Item, class Row = vector<Item>> class Box { Row row; public:
    const Item& at(size_t place) const { return row[place]; }
    void add(const Item& item) { row.push_back(item); } };"""


@pytest.mark.parametrize("name", ["Box", "Box<string>"])
def test_a_class_template_is_given_the_types_that_fit(judge_in, make_problem, name):
    assert judge_in("cpp", make_problem(BOX.format(name=name)), TEMPLATE).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("cpp", "struct Box { string at(int); void add(string); };", "'template <class T>'"),
        ("java", "class Box { String at(int i) { return null; } void add(String s) {} }", "Box<T>"),
    ],
)
def test_a_generic_class_is_required_where_it_is_asked_for(
    judge_in, make_problem, language, text, said
):
    problem = make_problem(BOX.format(name="Box<T>\n  where: {T: string}"))
    judgement = judge_in(language, problem, text)
    assert (judgement.verdict, said in judgement.message) == (Verdict.CE, True), judgement.message


def test_cpp_may_define_the_exception_under_its_python_name(judge_in, make_problem):
    problem = make_problem(
        "format: 1\ntitle: T\nsignature: {method: f, raises: ValueError}\n"
        "examples: [{raises: ValueError}]"
    )
    text = "struct ValueError {};\nvoid f() { throw ValueError(); }"
    assert judge_in("cpp", problem, text).verdict is Verdict.AC


def one_case(signature, case):
    return f"format: 1\ntitle: T\nsignature: {{{signature}}}\nexamples: [{{{case}}}]\n"


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("throw new RangeError('factorial is not defined for negative numbers')", "AC"),
        ("throw new RangeError('Cannot read from an empty queue')", "AC"),
        ("throw new TypeError('Cannot convert this text')", "AC"),
        ("throw new TypeError('Cannot set capacity below 0')", "AC"),
        ("undefined.length", "RTE"),
        ("[].pop().x = 1", "RTE"),
        ("[].map(Number).sum(1, 2)", "RTE"),
        ("(() => {})().join", "RTE"),
        ("new (class {})().f()", "RTE"),
        ("const [a] = 1", "RTE"),
        ("const { a } = null", "RTE"),
        ("1n + 1", "RTE"),
        ("const a = 1; a++", "RTE"),
        ("f()", "RTE"),
    ],
)
def test_only_the_slips_that_javascript_itself_reports_are_no_answer(
    judge_in, make_problem, body, verdict
):
    problem = make_problem(one_case("method: f, raises: ValueError", "raises: ValueError"))
    assert judge_in("javascript", problem, f"function f() {{ {body}; }}").verdict.value == verdict


@pytest.mark.parametrize(
    ("name", "language", "counted", "other"),
    [
        ("NoSuchElementException", "python", {"IndexError", "KeyError"}, "ValueError"),
        ("std::out_of_range", "python", {"IndexError", "KeyError"}, "ValueError"),
        ("NumberFormatException", "python", {"ValueError"}, "TypeError"),
        ("NumberFormatException", "java", {"NumberFormatException"}, "IllegalArgumentException"),
        ("TypeError", "java", {"ClassCastException"}, "NumberFormatException"),
    ],
)
def test_a_name_stands_for_every_row_that_has_it(name, language, counted, other):
    assert (counted | {other}).intersection(counterparts(name, language)) == counted


@pytest.mark.parametrize(
    ("language", "name"),
    [("python", "OSError"), ("java", "NullPointerException"), ("javascript", "SyntaxError")],
)
def test_starter_code_hides_no_exception_of_the_language(make_problem, language, name):
    problem = make_problem(one_case(f"method: f, raises: [{name}, Own]", "raises: Own"))
    starter = problem.kind.starter(installed(language))
    assert ("class Own" in starter, f"class {name}" in starter) == (True, False)


PILE = "class: Pile, methods: {pop: {returns: int, raises: IndexError}}"
PILES = {
    "python": "class Pile:\n    def pop(self): raise {}('{}')",
    "java": 'class Pile {{ int pop() {{ throw new {}("{}"); }} }}',
    "cpp": 'struct Pile {{ int pop() {{ throw {}("{}"); }} }};',
    "javascript": 'class Pile {{ pop() {{ throw new {}("{}"); }} }}',
}


@pytest.mark.parametrize(
    ("language", "thrown", "said"),
    [
        ("python", "Exception", ""),
        ("java", "RuntimeException", " (IndexOutOfBoundsException in Java)"),
        ("cpp", "runtime_error", " (out_of_range in C++)"),
        ("javascript", "Error", " (RangeError in JavaScript)"),
    ],
)
def test_the_exception_that_is_due_is_named_as_the_language_knows_it(
    judge_in, make_problem, language, thrown, said
):
    problem = make_problem(
        one_case(PILE, "args: {calls: [[pop]]}, expected: [{raises: IndexError}]")
    )
    judgement = judge_in(language, problem, PILES[language].format(thrown, "empty"), ExplainedJob)
    assert judgement.message.endswith(f"empty; the last call should raise IndexError{said}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_long_messages_do_not_take_a_right_answer_over_the_limit(judge_in, make_problem, language):
    calls, results = (", ".join([each] * 1000) for each in ("[pop]", "{raises: IndexError}"))
    spec = one_case(PILE, f"args: {{calls: [{calls}]}}, expected: [{results}]")
    thrown = installed(language).exception_name("IndexError")
    text = PILES[language].format(thrown, "x" * 200)
    judgement = judge_in(language, make_problem(spec + "limits: {output: 64KiB}"), text)
    assert judgement.verdict is Verdict.AC, judgement.message


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("pass", "at [0], pop(): expected it to raise IndexError, but it returned nothing (None)"),
        ("return 'a'", "at [0], pop(): expected it to raise IndexError, but it returned a value"),
        ("return IndexError()", "the exception IndexError(); write 'raise', not 'return'"),
    ],
)
def test_a_result_of_the_wrong_type_is_explained(judge_in, make_problem, body, said):
    problem = make_problem(
        one_case(PILE, "args: {calls: [[pop]]}, expected: [{raises: IndexError}]")
    )
    assert said in judge_in("python", problem, f"class Pile:\n def pop(self): {body}").message


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "import sys\ndef f():\n print(end='a')\n sys.__stdout__.write('b')"),
        (
            "javascript",
            "function f() { process.stdout.write('a'); require('fs').writeSync(1, 'b') }",
        ),
    ],
)
def test_other_ways_to_print_count(judge_in, make_problem, language, text):
    problem = make_problem(one_case("method: f, prints: true", "prints: ab"))
    assert judge_in(language, problem, text).verdict is Verdict.AC


def test_cpp_that_prints_without_end_is_told_so(judge_in, make_problem):
    problem = make_problem(one_case("method: f, prints: true", "prints: ab"))
    text = "void f() { for (int i = 0; i < 80; i++) cout << string(1 << 20, 'x'); }"
    judgement = judge_in("cpp", problem, text)
    assert (judgement.verdict, judgement.message[:17]) == (Verdict.OLE, "printed more than")


def test_java_may_inherit_a_method_from_the_library(judge_in, make_problem):
    signature = "class: Pile, methods: {push: {params: {n: int}}, size: {returns: int}}"
    problem = make_problem(
        one_case(signature, "args: {calls: [[push, 7], [size]]}, expected: [null, 1]")
    )
    text = "class Pile<T> extends ArrayDeque<T> {}"
    assert judge_in("java", problem, text).verdict is Verdict.AC


def test_a_fault_in_a_template_is_not_taken_for_a_missing_class(judge_in, make_problem):
    text = "template <class T> class Box { T at(int); public: void add(T) {} };"
    assert "it is private" in judge_in("cpp", make_problem(BOX.format(name="Box")), text).message


def test_cpp_functions_may_have_c_linkage(judge_in, make_problem):
    text = 'extern "C" { int absent() { return 1; } }\nvoid floods() { puts("x"); }'
    judgement = judge_in("cpp", make_problem(SEVERAL.format(strict="false", many="a")), text)
    assert [group.name for group in judgement.groups if group.score] == ["absent", "floods"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "cpp",
            "struct Bag { int size; Bag(const unordered_set<int>& s, unordered_map<int, long> m)"
            " : size(s.size() + m[1]) {} };",
        ),
        (
            "javascript",
            "function Bag(s, m) { Object.defineProperty(this, 'size', {value: s.size+m.get(1)}) }",
        ),
    ],
)
def test_a_class_may_be_made_in_other_ways(judge_in, make_problem, language, text):
    signature = (
        'class: Bag, constructor: {s: "Set<int>", m: "Map<int,int>"}, properties: {size: int}'
    )
    case = "args: {s: [4, 5], m: {1: 10}, calls: [[size]]}, expected: [12]"
    judgement = judge_in(language, make_problem(one_case(signature, case)), text)
    assert judgement.verdict is Verdict.AC, judgement.message


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def GCD(a, b): return 0\nprint(gcd(4, 6))"),
        ("python", "class Solution:\n    def gcd(self, a, b): return 0"),
        ("cpp", "int GCD(int a, int b) { return 0; }\nint main() { return gcd(4, 6); }"),
        ("cpp", "struct Solution { int gcd(int a, int b) { return 0; } };"),
    ],
)
def test_the_librarys_function_does_not_stand_in_for_a_missing_one(
    judge_in, make_problem, language, text
):
    signature = "method: gcd, params: {a: int, b: int}, returns: int"
    problem = make_problem(one_case(signature, "args: {a: 4, b: 6}, expected: 2"))
    judgement = judge_in(language, problem, text)
    assert (judgement.verdict, judgement.message[:8]) == (Verdict.CE, "expected")


def test_a_global_of_javascript_does_not_stand_in_for_a_missing_function(judge_in, make_problem):
    signature = "method: escape, params: {s: string}, returns: string"
    problem = make_problem(one_case(signature, "args: {s: a}, expected: a"))
    assert judge_in("javascript", problem, "const Escape = () => 0;").verdict is Verdict.CE
    assert judge_in("javascript", problem, "escape = (s) => s;").verdict is Verdict.AC
