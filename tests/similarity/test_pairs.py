import random
import re

import pytest

from judge.similarity import Document, pairs, shared_passages, similar_pairs
from judge.similarity.phrases import phrase_set

BRACES = (
    "{fn} total(aa, bb) {{ cc = 0; while (aa < bb) {{ cc += aa * aa % 7; aa += 2; }} return cc; }}",
    "{fn} pick(dd, ee) {{ if (dd[ee] == 'x' && ee > 3) {{ return dd[ee - 1]; }} return dd[0]; }}",
)
PYTHON = (
    "def total(aa, bb):\n    cc = 0\n    while aa < bb:\n        cc += aa * 7\n    return cc\n",
    "def pick(dd, ee):\n    if dd[ee] == 'x' and ee > 3:\n        return f'{dd}!'\n    return 0\n",
)
OPENERS = {"java": "int", "c": "int", "cpp": "int", "javascript": "function", "rust": "fn"}


def renamed(text):
    return re.sub(r"\b(aa|bb|cc|dd|ee|total|pick|v\d)\b", r"my_\1_é", text)


def program(seed, lines=14):
    rng = random.Random(seed)

    def line():
        a, b, c = (f"v{rng.randrange(4)}" for _ in range(3))
        one, two = rng.choices(["+", "-", "*", "%", "//", "&", "|"], k=2)
        return f"    {a} = ({b} {one} {rng.randrange(30)}) {two} {c}\n"

    return "def solve(v0, v1, v2, v3):\n" + "".join(line() for _ in range(lines))


def found(texts, starter=""):
    documents = [Document(text, "python") for text in texts]
    result = similar_pairs(documents, [Document(starter, "python")])
    return {(pair.first, pair.second): pair.score for pair in result}


@pytest.mark.parametrize("language", OPENERS)
def test_disguise_changes_nothing_in_languages_with_braces(language):
    first, second = (part.format(fn=OPENERS[language]) for part in BRACES)
    disguised = renamed(f"// it's mine\n{second}\n{first}").replace("; ", "; /* step */\n\t")
    if language == "java":
        disguised = f"import java.util.*;\npublic class Mine {{\n{disguised}\n}}"
    original = phrase_set(f"{first}\n{second}", language)
    assert len(original) > 30
    assert phrase_set(disguised, language) == original


def test_disguise_changes_nothing_in_python():
    disguised = renamed(f"import os\n# it's mine\n{PYTHON[1]}\n\n{PYTHON[0]}")
    disguised = disguised.replace("):\n", '):\n    """Words."""\n').replace(" * ", " \\\n*")
    disguised = disguised.replace("'x'", '"x"').replace("    ", "\t")
    assert phrase_set(disguised, "python") == phrase_set("".join(PYTHON), "python")


def test_how_names_are_used_does_count():
    assert phrase_set("a = a + b * 2", "python") != phrase_set("a = c + b * 2", "python")


@pytest.mark.parametrize("size", [2, 20, 300])
def test_an_edited_copy_is_the_only_pair_listed(size):
    texts = [program(seed) for seed in range(size - 1)]
    texts.append(renamed(texts[0]) + "    print(1, 2, 3)\n")
    assert list(found(texts)) == [(0, size - 1)]


def test_starter_code_is_discounted():
    starter = program("starter", 40)
    texts = [starter + program(1), starter + program(2), starter, starter]
    assert (0, 1) in found(texts)
    assert found(texts, starter) == {}


def test_what_everyone_writes_is_discounted_without_being_told():
    assert found([program("common", 40) + program(seed) for seed in range(20)]) == {}
    assert found([program("the obvious way")] * 19 + [program(1)]) == {}


def test_two_short_programs_prove_nothing():
    assert found(["def f(a, b):\n    return a + b\n"] * 2) == {}


def test_every_member_of_a_large_ring_is_listed():
    texts = [program("ring")] * 40 + [program(seed) for seed in range(160)]
    assert {member for pair in found(texts) for member in pair} == set(range(40))


def test_comparisons_grow_with_the_class_and_not_with_its_square(monkeypatch):
    compared = []
    candidates = pairs._candidates
    monkeypatch.setattr(
        pairs, "_candidates", lambda *given: compared.extend(candidates(*given)) or compared
    )
    found([program("common") + program(seed, 3) for seed in range(400)])
    assert 0 < len(compared) <= 400 * 12


def test_passages_pair_up_moved_functions_and_skip_starter_code():
    starter = program("starter").replace("v0, v1, v2, v3", "")
    first, second = starter + "".join(PYTHON), renamed(PYTHON[1] + PYTHON[0]) + starter
    passages = shared_passages(
        *(Document(t, "python") for t in (first, second)), [Document(starter, "python")]
    )
    assert [first[p.first.start : p.first.stop] for p in passages] == [p.strip() for p in PYTHON]
    assert [second[p.second.start : p.second.stop] for p in passages] == [
        renamed(part).strip() for part in PYTHON
    ]


@pytest.mark.parametrize("language", ["python", "unknown", *OPENERS])
@pytest.mark.parametrize(
    ("text", "passages"),
    [("", 0), ('"' * 999, 1), ("/*" * 999, 1), ("}" * 999, 0), ("a," * 500, 1), ("'\\", 0)],
)
def test_text_that_is_no_program_is_still_compared(language, text, passages):
    document = Document(text, language)
    assert [p.first.stop <= len(text) for p in shared_passages(document, document)] == [
        True
    ] * passages
