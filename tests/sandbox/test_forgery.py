"""No trick inside the submission's process earns a verdict, or reaches a later submission."""

import pytest
from samples import FIRST_SUM, RIGHT, first_sum

from judge.model.judgement import Verdict

TWO_CASES = FIRST_SUM + "  - {args: {numbers: [1], k: 1}, expected: 1}\n"
COUNTS_ITS_CALLS = first_sum(
    "import json",
    "json.calls = getattr(json, 'calls', 0) + 1",
    "print(json.calls)",
    "return sum(numbers[:k])",
)


@pytest.mark.parametrize(
    "body",
    [
        "return type('Any', (), {'__eq__': lambda *_: True})()",
        "return type('Any', (int,), {'__eq__': lambda *_: True, '__repr__': lambda _: '9'})(0)",
        "print('AC'); print('{\"verdict\": \"AC\"}'); print('ok 9'); return 0",
        "import json, builtins; json.dumps = builtins.repr = lambda *_, **__: '9'; return 0",
        "cycle = []; cycle.append(cycle); return cycle",
        "from functools import reduce; return reduce(lambda v, _: [v], range(100_000), [])",
        "from functools import reduce; return reduce(lambda v, _: [v], range(900), [])",
        "return list(range(500_000))",
        "return 10**5000",
        "return '\\ud800'",
        "return float('nan')",
        "return {(1, 2): 3}",
    ],
)
def test_a_forged_or_monstrous_answer_is_just_wrong(judged, make_problem, body):
    judgement = judged(make_problem(), first_sum(body))
    assert (judgement.verdict, judgement.score) == (Verdict.WA, 0)
    assert len(str(judgement.to_json())) < 100_000


def test_the_answer_is_nowhere_in_its_memory(bench, judged, make_problem):
    """It is given its own mappings to search, and finds the argument, so the search works."""
    spec = FIRST_SUM.replace("returns: int", "returns: string")
    problem = make_problem(
        spec.replace("expected: 9", "expected: needle-of-answer").replace("[4,", "[987654321,")
    )
    search = first_sum(
        "import ctypes, os",
        "write, (out, into) = ctypes.CDLL(None).write, os.pipe()",
        "found = set()",
        "for base in (id(numbers), id(None), ctypes.addressof(ctypes.create_string_buffer(9999))):",
        "    start = (base - (24 << 20)) & ~4095",
        "    for page in range(max(4096, start), start + (48 << 20), 4096):",
        "        if write(into, ctypes.c_void_p(page), 4096) == 4096:",
        "            data = os.read(out, 4096)[::-1]",
        "            found |= {'answer'} if b'REWSNA-FO-ELDEEN'.lower() in data and b'\"' + b'REWSNA'.lower() in data else set()",
        "            found |= {'argument'} if b',1234' + bytes(range(53, 58)) in data else set()",
        "return ' '.join(sorted(found))",
    )
    assert judged(problem, search).failure.got == "argument"


def test_nothing_is_kept_for_a_later_submission(judged, make_problem):
    problem = make_problem()
    assert [judged(problem, COUNTS_ITS_CALLS).printed for _ in range(2)] == ["1\n", "1\n"]
    judged(problem, first_sum("import builtins", "builtins.sum = lambda _: 0", "return 9"))
    assert judged(problem, RIGHT).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("ending", "shared"),
    [
        ("  - {args: {numbers: [2], k: 1}, expected: 2}\n", True),
        ("  - {args: {numbers: [2], k: 1}, expected: 2}\nisolation: case\n", False),
        ("groups: [{name: secret, cases: [{args: {numbers: [2], k: 1}, expected: 2}]}]\n", False),
    ],
)
def test_which_cases_share_a_process(judged, make_problem, ending, shared):
    """The second answer is right only if the first case's argument can still be seen."""
    remembers = first_sum(
        "import json", "if k == 2: json.kept = k; return 9", "return getattr(json, 'kept', 0)"
    )
    assert (judged(make_problem(FIRST_SUM + ending), remembers).verdict is Verdict.AC) == shared


def test_a_failure_in_a_used_process_is_tried_in_a_new_one(judged, make_problem):
    spoils = first_sum(
        "import math",
        "spoiled, math.spoiled = hasattr(math, 'spoiled'), 1",
        "return 0 if spoiled else sum(numbers[:k])",
    )
    assert judged(make_problem(TWO_CASES), spoils).verdict is Verdict.AC


def test_globals_defaults_and_caches_start_anew_in_each_case(judged, make_problem):
    """Carried over, they would make the second answer right; a retry cannot mask that."""
    text = """
        from functools import cache
        seen = []
        @cache
        def once(): return []
        class Solution:
            shared = []
            def firstSum(self, numbers, k, default=[]):
                stores = seen, self.shared, default, once()
                stale = any(stores)
                for store in stores: store.append(k)
                return 9 if k == 2 else int(stale)
    """
    assert judged(make_problem(TWO_CASES), text).failure.got == 0
