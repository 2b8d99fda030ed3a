"""What marks a file as the solution to one problem."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from judge.model.signature import Signature
from judge.submission import outline
from judge.submission.files import CodeFile

if TYPE_CHECKING:
    from judge.problem.problem import Problem


class Target(NamedTuple):
    names: tuple[str, ...] = ()
    """The problem's id, then its other names."""
    signature: Signature | None = None
    """None if the problem reads standard input."""
    languages: tuple[str, ...] = ()
    """Those allowed; any, if empty."""
    packages: tuple[str, ...] = ()

    @classmethod
    def of(cls, problem: "Problem", languages: Iterable[str] = ()) -> "Target":
        names = problem.id, *problem.aliases
        return cls(names, problem.signature, tuple(languages), problem.packages)

    @property
    def method(self) -> str | None:
        return self.signature.methods[0].name if self.signature else None

    def is_defined_in(self, file: CodeFile) -> bool:
        if self.method is None:
            return False
        return self.closeness(file)[1] or outline.assigns(file.code, self.method)

    def closeness(self, file: CodeFile) -> tuple[bool, bool]:
        """Whether the file has the class, and whether it has the method as a function."""
        if self.signature is None:
            return False, False
        name, method = self.signature.class_name, self.signature.methods[0].name
        return (
            name is not None and outline.declares_class(file.code, name),
            outline.defines_function(file.code, file.language, method),
        )
