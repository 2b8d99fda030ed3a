"""Building a submission together with the problem's grader for its language."""

import posixpath

from msgspec.structs import replace

from judge.languages import registry
from judge.languages.c.units import without_units
from judge.languages.program import CompileError, Language, Task
from judge.languages.scanning.outline import has_main
from judge.languages.sources import decode_source
from judge.model.source import Grader, Source

_MAIN_STEMS = ("grader", "__main__", "main")


def with_grader(source: Source, language: Language, task: Task) -> tuple[Source, Task]:
    """Raises CompileError if solutions are called by a grader, and its language has none."""
    if (grader := _grader_for(language, task.graders)) is None:
        if any(map(entry_of, task.graders)):
            titles = ", ".join(registry.named(each.language).title for each in task.graders)
            raise CompileError(
                f"this problem has no grader for {language.title}; write it in {titles}"
            )
        return source, task
    code = _code(grader)
    data = tuple(file for file in grader.files if file.name not in code)
    task = replace(task, provided=(*task.provided, *data))
    companions = {**dict(source.companions), **code}
    if language.links_units:
        units = (name for name in code if not name.lower().endswith(language.syntax.header_endings))
        task = replace(task, linked=tuple(units))
        # A copy of one of them may have come with the submission.
        source = without_units(source, task.linked)
    elif entry := entry_of(grader):
        companions[grader.module + language.extensions[0]] = source.content
        source = replace(source, name=entry, content=companions.pop(entry))
    else:
        companions.pop(source.file_name, None)
    return replace(source, companions=tuple(sorted(companions.items()))), task


def entry_of(grader: Grader) -> str | None:
    """The file that the program starts in. With none, the grader is only a library."""
    language, code = registry.named(grader.language), _code(grader)
    if language.links_units:
        return next(
            (n for n, text in code.items() if has_main(language.syntax.blanked(text))), None
        )
    stems = {posixpath.splitext(name)[0].lower(): name for name in code}
    return next((stems[stem] for stem in _MAIN_STEMS if stem in stems), None)


def _code(grader: Grader) -> dict[str, str]:
    language = registry.named(grader.language)
    endings = language.extensions + language.syntax.header_endings
    code = (file for file in grader.files if file.name.lower().endswith(endings))
    return {file.name: decode_source(file.content, file.name) for file in code}


def _grader_for(language: Language, graders: tuple[Grader, ...]) -> Grader | None:
    """Its own, or that of a language whose files it runs, as another Python does."""
    usual = registry.by_extension(f"file{language.extensions[0]}") or language
    by_name = {grader.language: grader for grader in graders}
    return by_name.get(language.name) or by_name.get(usual.name)
