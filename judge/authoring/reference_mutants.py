"""The mutants of a reference, in whichever language it is."""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.authoring.mutants import Mutant, diff_of, mutants_of
from judge.engine.compiling import as_compiled
from judge.languages.mutating.edits import Misstep, applied
from judge.languages.mutating.missteps import LANGUAGES, missteps_in
from judge.languages.mutating.parsing import Parsed
from judge.languages.registry import HOST_LANGUAGE
from judge.model.source import Source
from judge.problem.problem import Problem


def can_be_mutated(source: Source) -> bool:
    return source.language in (HOST_LANGUAGE, *LANGUAGES)


def mutants_of_reference(problem: Problem, reference: Source) -> Iterator[Mutant]:
    """Of its main file; or, for test files, of each file that a student would write."""
    yield from _of_file(problem, reference)
    if not problem.suite:
        return
    teachers = {*problem.target.provided, *problem.suite.own_names}
    for name, text in reference.companions:
        if name.rpartition("/")[2] in teachers or text == reference.content or not text.strip():
            continue
        for mutant in _of_file(problem, Source(name, text, reference.language)):
            files = dict(reference.companions) | {name: mutant.source.content}
            yield replace(
                mutant, source=replace(reference, companions=tuple(files.items())), file=name
            )


def _of_file(problem: Problem, source: Source) -> list[Mutant]:
    if source.language == HOST_LANGUAGE:
        return mutants_of(source)
    parsed, missteps = distinct_missteps(problem, source)
    mutants, plain = [], replace(source, content=parsed.code.decode())
    for misstep in missteps:
        changed = replace(source, content=applied(parsed.code, misstep.replacements))
        line = parsed.code.count(b"\n", 0, misstep.replacements[0].start) + 1
        mutants.append(Mutant(changed, line, misstep.kind, diff_of(plain, changed)))
    return mutants


def distinct_missteps(problem: Problem, source: Source) -> tuple[Parsed, list[Misstep]]:
    """One for each mutant of a source that is not in Python, in the mutants' order."""
    parsed = Parsed(as_compiled(source)[0].content, source.language, problem.task)
    by_text: dict[str, Misstep] = {}
    for misstep in missteps_in(parsed):
        by_text.setdefault(applied(parsed.code, misstep.replacements), misstep)
    by_text.pop(parsed.code.decode(), None)
    return parsed, list(by_text.values())
