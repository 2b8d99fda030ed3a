"""A problem as an assignment sets it."""

import re
from dataclasses import dataclass

from judge.languages import registry
from judge.languages.program import Language
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.submission.target import Target

_PUBLIC_CLASS = re.compile(r"(?m)^public class (\w+)")


@dataclass(frozen=True)
class Exercise:
    problem: Problem
    points: float
    languages: tuple[str, ...] = ()
    starters: tuple[Source, ...] = ()
    """What the teacher handed out, beyond the judge's own starter code."""

    @property
    def target(self) -> Target:
        return self.problem.target._replace(languages=self.languages)

    @property
    def usual_language(self) -> str:
        if suite := self.problem.suite:
            return suite.language
        named = (*self.languages, *(starter.language for starter in self.starters))
        return next(iter(named), registry.HOST_LANGUAGE)

    def earned(self, verdict: Verdict, score: float, max_score: float) -> float:
        if not max_score:  # A problem that gives no points is passed or failed.
            return self.points * (verdict is Verdict.AC)
        return self.points * score / max_score

    def starter_files(self, language: Language) -> dict[str, str]:
        """By name: the teacher's own in that language, or else the judge's, if it has any."""
        own = (
            each
            for each in self.starters
            if registry.named(each.language).family == language.family
        )
        if files := {starter.file_name: starter.content for starter in own}:
            return files
        code = self.problem.kind.starter(language)
        return {self._stem(code) + language.extensions[0]: code} if code else {}

    def _stem(self, code: str) -> str:
        if (suite := self.problem.suite) and suite.units:
            return suite.units[0].name.replace(".", "/")
        found = _PUBLIC_CLASS.search(code)
        return found[1] if found else re.sub(r"\W", "_", self.problem.id)
