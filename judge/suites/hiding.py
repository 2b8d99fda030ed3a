"""Cutting hidden tests, and what only they use, out of all that visible tests are given."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from judge.model.suite import Suite, SuiteFile
from judge.suites.data import is_named_in
from judge.suites.registry import framework_of


def with_hidden_code_cut(suite: Suite) -> Suite:
    suite = replace(suite, files=tuple(_without_hidden_tests(suite, file) for file in suite.files))
    everywhere = _words(suite.texts(hidden=True).values())
    while not suite.is_doctest:
        left = _words(suite.texts(hidden=False).values())
        files = tuple(_without_helpers(suite, file, everywhere, left) for file in suite.files)
        if files == suite.files:
            break
        suite = replace(suite, files=files)
    return suite


def with_hidden_data_apart(suite: Suite) -> Suite:
    whole, visible = ("\n".join(suite.texts(hidden).values()) for hidden in (True, False))
    if whole == visible:
        return suite
    names = [file.name for file in suite.data]
    secret = is_named_in(whole, names) - is_named_in(visible, names)
    return replace(
        suite,
        data=tuple(file for file in suite.data if file.name not in secret),
        hidden_data=(*suite.hidden_data, *(file for file in suite.data if file.name in secret)),
    )


def _without_hidden_tests(suite: Suite, file: SuiteFile) -> SuiteFile:
    own = [test for test in suite.tests if test.file == file.name]
    lines = {t.line for t in own if t.hidden} - {t.line for t in own if not t.hidden}
    if own and all(test.hidden for test in own) and not _is_named_elsewhere(suite, file):
        return replace(file, visible_text=None)
    if lines and file.visible_text is not None:
        return replace(file, visible_text=framework_of(suite).without(file.text, lines))
    return file


def _is_named_elsewhere(suite: Suite, file: SuiteFile) -> bool:
    stem = file.name.rpartition("/")[2].partition(".")[0]
    return any(stem in other.text for other in suite.files if other is not file)


def _without_helpers(
    suite: Suite, file: SuiteFile, everywhere: Counter[str], left: Counter[str]
) -> SuiteFile:
    """Those that were named by what has been cut, and are now named nowhere but in themselves."""
    if not (file.has_tests and file.visible_text) or everywhere == left:
        return file
    framework = framework_of(suite)
    lines = {
        helper.line
        for helper in framework.helpers(file.visible_text)
        if everywhere[helper.name] > left[helper.name] == _words([helper.text])[helper.name]
    }
    return (
        replace(file, visible_text=framework.without(file.visible_text, lines)) if lines else file
    )


def _words(texts: Iterable[str]) -> Counter[str]:
    return Counter(re.findall(r"\w+", " ".join(texts)))
