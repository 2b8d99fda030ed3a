"""What marks a file as the solution to one problem."""

from typing import NamedTuple

from judge.kinds.kind import Kind
from judge.kinds.tests.kind import Tests
from judge.kinds.text.kind import Stdin
from judge.languages.scanning import outline
from judge.languages.scanning.files import CodeFile
from judge.model.suite import Suite


class Target(NamedTuple):
    names: tuple[str, ...] = ()
    """The problem's id, then its other names."""
    kind: Kind = Stdin()
    languages: tuple[str, ...] = ()
    """Those allowed; any, if empty."""
    packages: tuple[str, ...] = ()
    jury_files: tuple[str, ...] = ()
    """The paths of the problem's own programs, which no submission beside them may import."""
    provided: tuple[str, ...] = ()
    """The names of the teacher's files, which are laid over any copy that is handed in."""

    @property
    def suite(self) -> Suite | None:
        return self.kind.suite if isinstance(self.kind, Tests) else None

    @property
    def method(self) -> str | None:
        return entry.method if (entry := self.kind.entry_point) else None

    @property
    def is_a_program(self) -> bool:
        """Whether its solution is run as a whole, and not called."""
        return self.method is None and self.suite is None

    def is_defined_in(self, file: CodeFile) -> bool:
        names = entry.functions if (entry := self.kind.entry_point) else ()
        return self.closeness(file)[1] or any(outline.assigns(file.code, name) for name in names)

    def closeness(self, file: CodeFile) -> tuple[bool, bool]:
        return file.closeness(self.kind.entry_point)
