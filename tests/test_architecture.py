"""What import-linter cannot see: who may ask about a signature, a type or a language."""

import ast
from collections import Counter
from pathlib import Path

import pytest
from samples import ROOT

import judge
from judge.languages import registry

PACKAGE = Path(judge.__file__).parent


@pytest.fixture(scope="module")
def modules():
    files = (path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
    return {
        file.as_posix(): list(ast.walk(ast.parse((PACKAGE / file).read_bytes())))
        for file in files
        if not {"bundled", "templates"} & set(file.parts)
    }


def where(modules, is_offence, *homes):
    outside = (file for file in modules if not file.startswith(homes))
    return [f"{file}:{n.lineno}" for file in outside for n in modules[file] if is_offence(n)]


def test_only_kinds_and_languages_know_of_a_signature(modules):
    def reads_one(node):
        return isinstance(node, ast.Attribute) and node.attr == "signature"

    # The loader reads the key, and the export has a form for each kind.
    others = "problem/load.py", "exchange/icpc/forms.py", "exchange/icpc/shipped/"
    assert where(modules, reads_one, "kinds/", "languages/", "values/", *others) == []
    assert where(modules, reads_one, "values/")


def test_only_values_and_harnesses_name_a_type_of_node(modules):
    def names_one(node):
        return isinstance(node, ast.Constant) and node.value in ("TreeNode", "ListNode")

    assert where(modules, names_one, "values/types/nodes.py", "languages/python/inside/") == []
    assert where(modules, names_one, "languages/")


def test_nothing_outside_languages_compares_a_languages_name(modules):
    names = {language.name for language in registry.languages()}

    def compares_one(node):
        parts = ast.walk(node) if isinstance(node, ast.Compare) else ()
        return any(isinstance(part, ast.Constant) and part.value in names for part in parts)

    assert where(modules, compares_one, "languages/") == []
    assert compares_one(ast.parse("source.language == 'java'", mode="eval").body)


def test_no_two_classes_share_a_name(modules):
    nodes = (node for own in modules.values() for node in own if isinstance(node, ast.ClassDef))
    counts = Counter(node.name for node in nodes if not node.name.startswith("_"))
    assert [name for name, count in counts.items() if count > 1] == []


def test_what_the_benchmarks_import_is_there():
    """They are too slow to run here, so a move would break them unseen."""
    files = (ROOT / "benchmarks").glob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    ours = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module.startswith("judge")]
    assert ours
    for node in ours:
        names = [alias.name for alias in node.names]
        module = __import__(node.module, fromlist=names)
        assert [name for name in names if not hasattr(module, name)] == [], node.module
