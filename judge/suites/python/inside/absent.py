"""What stands in for a name that a test file could not get, so that its other tests can run."""

from collections.abc import Iterator
from typing import Any, ClassVar, NoReturn


class Absent:
    """While a test file loads, any use of it gives itself. In a test, any use fails that test."""

    is_loading: ClassVar[bool] = False
    uses: ClassVar[list["Absent"]] = []
    was_unpacked: ClassVar[bool] = False
    """Whether a test file asked what is in one, and so may have too few sets of parameters."""

    def __init__(self, cause: BaseException) -> None:
        self._cause = cause

    def _use(self, *_: Any, **__: Any) -> "Absent":
        Absent.uses.append(self)
        if not Absent.is_loading:
            raise self._cause
        return self

    def __getattr__(self, name: str) -> "Absent":
        # Frameworks probe every object in a module for attributes of their own.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self._use()

    def __mro_entries__(self, bases: Any) -> NoReturn:
        Absent.uses.append(self)
        raise self._cause

    def __iter__(self) -> Iterator[Any]:
        Absent.was_unpacked = True
        self._use()
        return iter(())

    def __len__(self) -> int:
        return len(list(self.__iter__()))

    def __index__(self) -> int:
        return len(self)

    def __bool__(self) -> bool:
        return self._use() is self

    def __eq__(self, other: object) -> bool:
        return self._use() is other

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return "<missing>"


for _operator in "add sub mul truediv floordiv mod pow or and".split():  # noqa: SIM905
    setattr(Absent, f"__{_operator}__", Absent._use)
    setattr(Absent, f"__r{_operator}__", Absent._use)
for _method in "call getitem setitem neg lt le gt ge enter exit".split():  # noqa: SIM905
    setattr(Absent, f"__{_method}__", Absent._use)


def cause_of(missing: Absent) -> BaseException:
    return missing._cause
