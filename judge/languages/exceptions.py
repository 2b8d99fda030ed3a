"""Exceptions that mean the same in different languages."""

from typing import Literal, NamedTuple

Column = Literal["python", "java", "cpp", "javascript"]
EXACTLY = "="
"""Before a name whose subclasses do not count, as most of them are accidents."""


class _Family(NamedTuple):
    """In each language, the usual name comes first."""

    python: str
    java: str
    cpp: str
    javascript: str


_LOOKUP = "IndexOutOfBoundsException NoSuchElementException EmptyStackException"
_LOOKUP += " ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException"
_ARITHMETIC = "domain_error overflow_error underflow_error range_error"
_FAMILIES = (
    _Family(
        "ValueError",
        "IllegalArgumentException NumberFormatException",
        "invalid_argument domain_error",
        "RangeError TypeError",
    ),
    _Family(
        "TypeError",
        "IllegalArgumentException ClassCastException",
        "invalid_argument bad_cast",
        "TypeError",
    ),
    _Family("IndexError", _LOOKUP, "out_of_range underflow_error", "RangeError"),
    _Family("KeyError", "NoSuchElementException", "out_of_range", "RangeError"),
    _Family("LookupError", _LOOKUP, "out_of_range underflow_error", "RangeError"),
    _Family("ArithmeticError", "ArithmeticException", _ARITHMETIC, "RangeError"),
    _Family("ZeroDivisionError", "ArithmeticException", "domain_error", "RangeError"),
    _Family("OverflowError", "ArithmeticException", "overflow_error length_error", "RangeError"),
    _Family("RuntimeError", "IllegalStateException =RuntimeException", "runtime_error", "=Error"),
    _Family("NotImplementedError", "UnsupportedOperationException", "=logic_error", "=Error"),
    _Family("StopIteration", "NoSuchElementException", "out_of_range", "RangeError"),
    _Family("AssertionError", "AssertionError", "=logic_error", "AssertionError =Error"),
    _Family("Exception", "Exception", "exception", "Error"),
)


def counterparts(name: str, column: Column) -> list[str]:
    """The classes that count as the exception, the usual one first.

    A name that the language has itself, or that no language has, stands for that class alone.
    """
    name = name.removeprefix("std::")
    found = [
        (names.index(name), language, row)
        for row, family in enumerate(_FAMILIES)
        for language, names in enumerate(each.replace(EXACTLY, "").split() for each in family)
        if name in names
    ]
    if not found or _Family._fields[home := min(found)[1]] == column:
        return [name]
    # One class may do the work of several: Java has no KeyError beside its IndexError.
    rows = [getattr(_FAMILIES[row], column) for _, language, row in found if language == home]
    return list(dict.fromkeys([*" ".join(rows).split(), name]))


def usual_name(name: str, column: Column) -> str:
    return counterparts(name, column)[0].removeprefix(EXACTLY)


def is_standard(name: str) -> bool:
    names = " ".join(each for family in _FAMILIES for each in family).replace(EXACTLY, "")
    return name.removeprefix("std::") in names.split()
