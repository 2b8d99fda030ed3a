"""A folder that holds only tests, under the names that contests and their archives give them."""

import glob
import os
import re
from collections import defaultdict
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from judge.exchange.draft import Draft
from judge.exchange.package_folder import PackageFolder
from judge.languages import registry
from judge.model.errors import InputError
from judge.model.limits import Limits, format_seconds, format_size

_INPUTS = ("in", "inp", "input", "inputs")
_ANSWERS = ("ans", "answer", "answers", "expected", "out", "output", "outputs", "sol", "ok", "res")
"""The likeliest first: beside 1.ans, 1.out is what someone's program printed."""
_ANSWER_ENDING = "a"
_OTHER_ENDINGS = (".md", ".pdf", ".yaml", ".json", ".xml", ".png", ".html", ".exe", ".pas", ".sh")
_PLAIN_ENDINGS = ("txt", "dat")
_EXAMPLE = re.compile(r"(?<![a-z])(samples?|examples?|dummy)(?![a-z])")
_MOST_NAMED = 5

_Key = tuple[tuple[str, ...], ...]


class _Test(NamedTuple):
    key: _Key
    input: Path
    answer: Path


def import_tests(draft: Draft) -> None:
    package, limits = draft.package, Limits()
    files = list(package.files_under(package.folder))
    tests = _paired(package, files)
    draft.origin = "Imported from a folder of tests."
    draft.spec["title"] = Path(os.path.abspath(package.name)).stem or "Untitled"
    draft.set_limits(limits.time, limits.memory)
    levels = zip(*(test.key[:-1] for test in tests), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    examples, groups = [], defaultdict(list)
    for test in tests:
        folder = "-".join(word for part in test.key[shared:-1] for word in part)
        stem = "-".join(test.key[-1]) or "1"
        if _EXAMPLE.search(f"{folder} {stem}"):
            name = f"data/examples/{folder}-{stem}".replace("/-", "/")
            examples.append({"file": draft.add_case(name, test.input, test.answer)})
        else:
            groups[folder].append((stem, test))
    if len(groups) > 1 and all(len(members) == 1 for members in groups.values()):
        # A folder for each test is no group.
        groups = defaultdict(list, {"": [(name or "0", own[0][1]) for name, own in groups.items()]})
    draft.spec |= {"examples": examples, "groups": []}
    for folder, members in groups.items():
        name = draft.group_name(folder or "tests")
        for stem, test in members:
            draft.add_case(f"data/{name}/{stem}", test.input, test.answer)
        draft.spec["groups"].append({"name": name, "files": f"data/{glob.escape(name)}"})
    scoring = "the folders share 100 points" if len(groups) > 1 else "100 points need every test"
    package.notes.append(
        f"limits, scoring and a checker: tests alone give none, so they are "
        f"{format_seconds(limits.time)} and {format_size(limits.memory)}, {scoring}, and tokens "
        "are compared; set them in problem.yaml"
    )
    used = {file for test in tests for file in (test.input, test.answer)}
    if others := [package.shown(file) for file in files if file not in used]:
        more = f" and {len(others) - _MOST_NAMED} more" * (len(others) > _MOST_NAMED)
        package.notes.append(f"{', '.join(others[:_MOST_NAMED])}{more}: only tests are taken")


def _paired(package: PackageFolder, files: list[Path]) -> list[_Test]:
    inputs: dict[_Key, list[Path]] = defaultdict(list)
    plain: dict[_Key, list[Path]] = defaultdict(list)
    answers: dict[_Key, list[tuple[int, Path]]] = defaultdict(list)
    for file in files:
        if file.suffix.lower() in _OTHER_ENDINGS or registry.by_extension(file.name, headers=True):
            continue
        key, role = _read_name(package.shown(file))
        if role in (*_ANSWERS, _ANSWER_ENDING):
            answers[key].append(((*_ANSWERS, _ANSWER_ENDING).index(role), file))
        else:
            (inputs if role else plain)[key].append(file)
    # As in `01` and `01.a`, only its answer shows that it is an input.
    inputs |= {key: plain[key] for key in answers if key in plain and key not in inputs}
    if not inputs:
        raise InputError(
            f"{package.name}: this is no ICPC, Polygon or CMS package, and it has no tests; name "
            "them as in 1.in and 1.ans, or input1.txt and output1.txt"
        )
    for key in sorted(answers.keys() - inputs.keys()):
        raise package.error(answers[key][0][1], "no input goes with this; add it, or remove this")
    tests = []
    for key, (input, *rivals) in inputs.items():
        if key not in answers:
            raise package.error(input, "no answer goes with this input; add it, or remove this")
        (rank, answer), *others = sorted(answers[key])
        for rival in (*rivals, *(file for its_rank, file in others if its_rank == rank)):
            raise package.error(
                rival, f"this could be part of the same test as {package.shown(input)}; rename one"
            )
        tests.append(_Test(key, input, answer))
    return sorted(tests, key=lambda test: [[w.zfill(20) for w in part] for part in test.key])


def _read_name(name: str) -> tuple[_Key, str]:
    """What is the same for a test's two files, and the word that says which this one is."""
    *folders, last = (re.findall(r"[^\W\d_]+|\d+", part) for part in name.lower().split("/"))
    if len(last) > 1 and last[-1] in _PLAIN_ENDINGS:
        last.pop()
    role = last.pop() if name.lower().endswith(f".{_ANSWER_ENDING}") else ""
    # The word that is nearest the end decides, as in `output/sum.in.1`.
    for part in (last, *reversed(folders)):
        own = [i for i, word in enumerate(part) if word in (*_INPUTS, *_ANSWERS)]
        if own and (not role or part is not last):
            word = part.pop(own[-1])
            role = role or word
    return (*map(tuple, filter(None, folders)), tuple(last)), role
