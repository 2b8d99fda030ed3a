"""Java's classes, which need no import within a package."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from judge.languages.scanning.files import MAX_SOURCES, CodeFile, is_within, joined
from judge.languages.scanning.outline import declarations, has_main
from judge.languages.scanning.project import Project

_MOST_PACKAGES = 200


class _Outline(NamedTuple):
    package: str
    types: set[str]
    """Those that it declares at the top level."""
    members: set[str]
    has_main: bool
    wanted: set[str]
    """The words that may name a class in another file."""
    dotted: set[str]
    """Each `a.b`, `a.b.c` and so on, with `new B` as `.B`."""
    extended: set[str]
    selected: set[str]
    """Each member that it takes from an object, and each class that it makes."""
    packages: set[str]
    """Those that it names."""
    imported: dict[str, str]
    """The package of each class that is imported by name."""


def follow(project: Project) -> None:
    main = project.main
    package_path = _outline(main).package.replace(".", "/")
    root = (
        joined(f"/{main.folder}".removesuffix(f"/{package_path}")[1:])
        if package_path
        else main.folder
    )
    declared = {name for _, file in project.files for name in _outline(file).types}
    for _, user in project.files:
        uses = _outline(user)
        for file in _offered(project, user, root):
            offers = _outline(file)
            # Two files that declare one class are two solutions, or a solution and its draft.
            if declared.isdisjoint(offers.types) and _is_used(project, file, uses):
                declared |= offers.types
                name = file.name
                project.add(name if name not in project.texts else f"{offers.package}/{name}", file)


def package_root(file: CodeFile) -> str:
    package = _outline(file).package.replace(".", "/")
    return (file.folder.removesuffix(f"/{package}") or "/") if package else file.folder


def _offered(project: Project, user: CodeFile, root: str) -> Iterator[CodeFile]:
    """The likeliest first: a file that is named for a class, as javac looks for it."""
    uses, folder = _outline(user), project.folder
    packages = sorted(uses.packages)[:_MOST_PACKAGES]
    places = [user.folder, *(joined(root, *name.split(".")) for name in packages)]
    named = (joined(user.folder, f"{word}.java") for word in uses.wanted if word[0].isupper())
    yield from filter(None, map(folder.file, sorted(named)))
    near = [file for place in dict.fromkeys(places) for file in folder.sources(place)]
    below = [file for file in folder.everything() if is_within(file.place, root)]
    found = (file for file in dict.fromkeys(near + below) if file.language == "java")
    yield from sorted(found, key=lambda file: file.stem not in uses.wanted)


def _is_used(project: Project, file: CodeFile, uses: _Outline) -> bool:
    offers = _outline(file)
    names = {
        name
        for name in offers.types & uses.wanted
        if uses.imported.get(name, offers.package) == offers.package
        and (
            offers.package == uses.package
            or not uses.dotted.isdisjoint((f"{offers.package}.{name}", f"{offers.package}.*"))
        )
    }
    is_program = offers.has_main or file.closeness(project.entry)[1] if names else False
    if not is_program and (not names or file.stem in names or offers.types <= uses.wanted):
        return bool(names)
    # It is there for a purpose of its own, so it must be plain that its members are used.
    members = offers.members - {"main"}
    is_called = any(f"{name}.{member}" in uses.dotted for name in names for member in members)
    is_made = any(f".{name}" in uses.dotted for name in names)
    return (
        is_called
        or bool(names & uses.extended)
        or (is_made and not members.isdisjoint(uses.selected))
    )


@lru_cache(MAX_SOURCES)
def _outline(file: CodeFile) -> _Outline:
    code = file.code
    found = declarations(code)
    package = re.search(r"\bpackage\s++([\w.]+)", code)
    declared = re.findall(r"\b(?:class|interface|enum|record)\s++(\w+)", code)
    variables = re.findall(r"\b(\w++)\s*+=(?!=)", code)
    chains = set(re.findall(r"\b\w++(?:\.(?:\w++|\*)){1,12}", code.replace("::", ".")))
    dotted = {f".{name}" for name in re.findall(r"\b(?:new|extends)\s++(?:\w++\.)*+(\w+)", code)}
    selected = set(re.findall(r"(?:[])]\s*+\.|\bnew\s)\s*+(\w+)", code))
    for parts in (chain.split(".") for chain in chains):
        selected.update(() if parts[0][0].isupper() else parts[1:])
        for stop in range(2, len(parts) + 1):
            dotted |= {".".join(parts[:stop]), ".".join(parts[stop - 2 : stop])}
    imports = (name.rpartition(".") for name in re.findall(r"\bimport\s++([\w.]++)\s*+;", code))
    members = (name.partition("::") for name in found.defined | found.promised)
    packages = (re.match(r"((?:[a-z_]\w*+\.)+)[A-Z*]", chain) for chain in chains)
    return _Outline(
        package[1] if package else "",
        found.types,
        {name.rstrip("=") for owner, _, name in members if owner in found.types},
        has_main(code),
        set(re.findall(r"\b[^\W\d]\w*", code)).difference(declared, variables),
        dotted,
        set(re.findall(r"\b(?:extends|implements)\s++(?:\w++\.)*+(\w+)", code)),
        selected,
        {each[1][:-1] for each in packages if each},
        {name: package for package, _, name in imports},
    )
