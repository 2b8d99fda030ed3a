"""C and C++ work that is spread over several files, made into the one unit that is compiled."""

import posixpath
import re
from collections.abc import Iterable

from msgspec.structs import replace

from judge.languages.c.includes import INCLUDE
from judge.languages.c.syntax import CPP, HEADERS
from judge.languages.scanning.outline import declarations, has_main
from judge.model.source import Source


def as_one_unit(source: Source) -> Source:
    """Lines are added only at the ends of files, so that line numbers still hold."""
    if not source.companions:
        return source
    texts = "\n".join(source.files.values())
    includes = re.finditer(rf"(?m)^[^\S\n]*+{INCLUDE}", texts)
    included = {posixpath.basename(each["path"]) for each in includes}
    units = [
        name
        for name, text in source.companions
        if not name.lower().endswith(HEADERS)
        and posixpath.basename(name) not in included
        and not (has_main(CPP.blanked(text)) and has_main(CPP.blanked(source.content)))
    ]
    units = [name for name in units if not _is_unused_library(name, source)]
    if not units:
        return source
    additions = "".join(map(_addition, units))
    # A header with no guard is fine in separate units, and would be read twice in one.
    companions = tuple(
        (
            name,
            f"{text}\n#pragma once  /* added by the judge */\n"
            if _lacks_guard(name, text)
            else text,
        )
        for name, text in source.companions
    )
    return replace(source, content=f"{source.content}\n{additions}", companions=companions)


def without_units(source: Source, names: Iterable[str]) -> Source:
    """For those that are compiled apart after all."""
    content = source.content
    for name in names:
        content = content.replace(_addition(name), "")
    return replace(source, content=content)


def _addition(unit: str) -> str:
    return f'#include "{unit}"  /* added by the judge */\n'


def _is_unused_library(unit: str, source: Source) -> bool:
    """Whether its header is there, and nothing else includes that or names what it declares."""
    stem = posixpath.splitext(unit)[0]
    header = next((stem + end for end in HEADERS if stem + end in source.files), None)
    if header is None:
        return False
    others = "\n".join(text for name, text in source.files.items() if name not in (unit, header))
    if re.search(rf'[<"/]{re.escape(posixpath.basename(header))}[>"]', others):
        return False
    offered = declarations(CPP.blanked(source.files[header])).promised
    unit_code, code = CPP.blanked(source.files[unit]), CPP.blanked(others)
    theirs = declarations(code)
    if has_main(unit_code) or theirs.promised & declarations(unit_code).defined:
        return False
    names = {name.rstrip("=") for name in offered - theirs.defined}
    return names.isdisjoint(re.findall(r"\w+", code))


def _lacks_guard(name: str, text: str) -> bool:
    return name.lower().endswith(HEADERS) and not re.search(r"#\s*(ifndef|pragma\s+once)", text)
