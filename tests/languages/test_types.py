"""Every type and every shape of signature, in each language that has a harness."""

import json
import random

import pytest
from languages.polyglot import (
    TWICE,
    WITH_HARNESS,
    answer,
    call,
    installed,
    method,
    params,
    prepare,
    sample,
)

from judge.model.judgement import Verdict
from judge.values.signature import Signature

ECHOES = {
    "anInt": ("int", [0, -(2**31), 2**31 - 1]),
    "aLong": ("long", [-(2**63), 2**63 - 1, 2**53 + 1, 2**53 - 1, -5]),
    "aDouble": ("double", [0.1, -2.0, 1e300, 5e-324, 1e20, 123456789012345680.0]),
    "aBool": ("bool", [True, False]),
    "aChar": ("char", ["a", '"', "\\", "\n", " ", "é"]),
    "aString": ("string", ["", 'a "b" \\ /\t\n\0', "naïve 世界 😀\u2028", "12345678901234567890"]),
    "bools": ("bool[]", [[], [True, False, True]]),
    "longs": ("long[]", [[1, 2**62 + 1, -(2**62) - 1]]),
    "cube": ("double[][][]", [[], [[]], [[[1.5], []], [[2.0, -3.25]]]]),
    "grid": ("char[][]", [[["a", ","], [], ["]", '"', "7"]]]),
    "lists": ("List<List<string>>", [[["[", ""], []]]),
    "asArrays": ("List<List<int>>", [[[1, 2], [], [3]]]),
    "asLists": ("long[][]", [[[1], [2, 3]]]),
    "maybe": ("int?", [None, 0]),
    "maybes": ("string?[]", [[None, "null", None]]),
    "heads": ("ListNode[]", [[[1, 2], [], [3]]]),
}
KIT = Signature(
    "Kit",
    (
        *(method(name, type, it=type) for name, (type, _) in ECHOES.items()),
        method("add", "void", n="int"),
        method("total", "long"),
        method("kept", "List<int>"),
        method("made", "int"),
        method("pushed", "ListNode", head="ListNode", value="int"),
        method("mirrored", "TreeNode", root="TreeNode"),
        method("looped", "ListNode", head="ListNode"),
        method("ratio", "double", a="double", b="double"),
        method("depth", "int", n="int"),
    ),
    constructor=params(start="long", name="string"),
)


@pytest.fixture(scope="module", params=WITH_HARNESS)
def kit(request, bench):
    with prepare(bench.sandbox, request.param, sample("kit", request.param), KIT) as program:
        yield program


def results(kit, *calls):
    return KIT.answer_type({"calls": calls}).conform(answer(kit, 0, "", calls))


@pytest.mark.parametrize("name", ECHOES)
def test_a_value_comes_back_as_it_went(kit, name):
    values = ECHOES[name][1]
    assert results(kit, *([name, value] for value in values)) == values


def test_any_text_comes_back_however_json_spells_it(kit):
    draw = random.Random(1)
    alphabet = [*map(chr, range(130)), *"é\u07ff\u0800\uffff😀"]
    texts = ["".join(draw.choices(alphabet, k=draw.randrange(20))) for _ in range(200)]
    calls = [["aString", text] for text in texts]
    assert results(kit, *calls) == texts
    assert json.loads(kit.run(json.dumps([0, "", calls]).encode()).answer) == texts


def test_a_large_case_arrives_whole(kit):
    rows = [list(range(1000))] * 300
    assert results(kit, ["asArrays", rows]) == [rows]


def test_each_call_gives_one_result_as_it_then_stood(kit):
    calls = [["add", 2], ["kept"], ["add", 3], ["kept"], ["total"]]
    assert answer(kit, 2**60, "abc", calls) == [None, [2], None, [2, 3], 2**60 + 8]
    assert answer(kit, 0, "", []) == []


def test_what_is_printed_is_shown_and_is_not_the_answer(kit):
    outcome = call(kit, 0, "", [["add", 1]])
    assert (outcome.answer, outcome.printed) == (b"[null]", b"ok 99\n")


def test_no_state_passes_from_one_case_to_the_next(kit):
    assert [results(kit, ["made"]) for _ in range(3)] == [[1]] * 3


def test_lists_and_trees_are_in_leetcodes_notation(kit):
    assert results(kit, ["pushed", [], 1], ["pushed", [2, 3], 1]) == [[1], [1, 2, 3]]
    trees = ["mirrored", []], ["mirrored", [1, None, 2, 3]], ["mirrored", [1, 2, 3, None, 4]]
    assert results(kit, *trees) == [[], [1, 2, None, None, 3], [1, 3, 2, None, None, 4]]


def test_recursion_may_go_deep(kit):
    chain = [0, *[1, None] * 100_000]
    depth, mirrored = results(kit, ["depth", 100_000], ["mirrored", chain])
    assert (depth, mirrored) == (100_000, [0, *[None, 1] * 100_000])


def test_an_answer_that_json_cannot_hold_is_wrong(kit):
    cycle, infinite = call(kit, 0, "", [["looped", [1]]]), call(kit, 0, "", [["ratio", 1.0, 0.0]])
    assert (cycle.verdict, infinite.verdict) == (Verdict.WA, Verdict.WA)
    assert "cycle" in cycle.message
    assert "inf" in infinite.message.lower()


GRAFT = Signature(
    None, (method("graft", "void", head="ListNode", root="TreeNode")._replace(changes="root"),)
)
OWN_NODES = {
    "java": """
        class ListNode { int val; ListNode next; ListNode(int x) { val = x; } }
        class Anything {
            static class TreeNode { int val; TreeNode left, right; }
            static void graft(ListNode head, TreeNode root) { root.left.val = head.next.val; }
        }""",
    "cpp": """
        /* struct TreeNode { in a comment, as LeetCode gives it }; */
        struct ListNode { int val; ListNode *next; ListNode(int x) : val(x), next(NULL) {} };
        void graft(ListNode* head, TreeNode* root) { root->left->val = head->next->val; }
        int graft(int overloaded) { return 0; }""",
    "javascript": """
        class ListNode { constructor(val) { this.val = val; } second() { return this.next.val; } }
        export function graft(head, root) { root.left.val = head.second(); }""",
}


@pytest.mark.parametrize("language", WITH_HARNESS)
def test_a_plain_function_changes_its_argument_with_nodes_of_its_own(bench, language):
    with prepare(bench.sandbox, language, OWN_NODES[language], GRAFT) as program:
        assert answer(program, [7, 8], [1, 2, 3]) == [1, 8, 3]


@pytest.mark.parametrize("language", WITH_HARNESS)
@pytest.mark.parametrize("signature", [KIT, GRAFT], ids=["calls", "function"])
def test_starter_code_compiles_and_has_what_the_judge_looks_for(bench, language, signature):
    with prepare(bench.sandbox, language, installed(language).starter(signature), signature) as it:
        if signature is KIT:
            assert answer(it, 0, "", [["add", 1]]) == [None]
        else:
            assert answer(it, [1], [2]) == [2]


def test_a_number_that_has_lost_digits_is_not_taken_for_a_long(bench):
    signature = Signature(None, (method("square", "long", n="int"),))
    with prepare(bench.sandbox, "javascript", "const square = (n) => n * n", signature) as program:
        assert answer(program, 2**26) == 2**52
        assert "use BigInt" in call(program, 2**30 + 1).message


@pytest.mark.parametrize(
    ("statics", "step"),
    [
        ("static int count;", "++count"),
        ("static final int[][] TABLE = {{0}};", "++TABLE[0][0]"),
        ("static int[][] two = {{0}, {0}};", "two[0] == two[1] ? 2 : (two[0] = two[1]).length"),
        ("static final Set<Integer> SEEN = new HashSet<>();", "SEEN.add(0) ? 1 : 2"),
        ("static class Inner { static int count; }", "++Inner.count"),
        ("enum Once { IT; int count; }", "++Once.IT.count"),
    ],
)
def test_java_keeps_its_classes_only_while_no_static_can_have_changed(bench, statics, step):
    text = f"class Solution {{ {statics} int twice(int n) {{ return {step}; }} }}"
    with prepare(bench.sandbox, "java", text, TWICE) as program:
        assert [answer(program, 0) for _ in range(3)] == [1, 1, 1]
