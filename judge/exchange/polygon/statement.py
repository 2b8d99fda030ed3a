"""A package's title and statement, in English if there is a choice."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from judge.exchange.draft import Draft
from judge.exchange.markdown import PICTURES, as_markdown
from judge.exchange.package_folder import PackageFolder
from judge.exchange.polygon.descriptor import Element
from judge.files.text import read_text
from judge.model.limits import MIB

_SECTIONS = ("legend", "input", "output", "interaction", "scoring", "notes")
_SPELLINGS = {r"\t{": r"\texttt{", r"\bf{": r"\textbf{", r"\it{": r"\textit{", "$$$": "$"}


def copy_statement(draft: Draft, root: Element, is_interactive: bool) -> None:
    package = draft.package
    names = {name.get("language"): name.get("value") for name in root.all("names/name")}
    folders = [f for f in package.children("statement-sections", "statements") if f.is_dir()]
    folders.sort(key=lambda folder: (folder.name != "english", folder.parent.name == "statements"))
    title = names.get(folders[0].name if folders else "english") or next(iter(names.values()), "")
    draft.spec["title"] = title or root.get("short-name") or "Untitled"
    if not (folders and (sections := _sections(package, folders[0]))):
        package.notes.append("the statement: none was found in LaTeX")
        return
    others = sorted({folder.name for folder in folders} - {folders[0].name})
    package.notes += [f"the statement in {name}: a problem has one statement" for name in others]
    files = [file for file in package.children(package.shown(folders[0])) if file.is_file()]
    pictures = [file for file in files if file.suffix.lower() in PICTURES]
    parts = []
    for name, latex in sections.items():
        for old, new in _SPELLINGS.items():
            latex = latex.replace(old, new)
        heading = f"## {name.capitalize()}\n\n" * (name != "legend")
        parts.append(heading + as_markdown(latex, pictures, package.notes))
    for file in files if is_interactive else ():
        if found := re.fullmatch(r"example\.\d+(\.a)?", file.name):
            lines = "".join(f"    {line}\n" for line in read_text(file, MIB).splitlines())
            parts.append(f"## An example of what is {'written' if found[1] else 'read'}\n\n{lines}")
    draft.put("statement.md", "\n".join(parts))
    for picture in pictures:
        draft.copy(picture, picture.name)


def _sections(package: PackageFolder, folder: Path) -> dict[str, str]:
    files = {name: folder / f"{name}.tex" for name in _SECTIONS}
    texts = {name: read_text(file, MIB) for name, file in files.items() if package.holds(file)}
    if not texts and package.holds(path := folder / "problem-properties.json"):
        with suppress(ValueError):
            given = msgspec.json.decode(read_text(path, 8 * MIB), type=dict[str, object])
            texts = {name: str(given.get(name) or "") for name in _SECTIONS}
    return {name: text for name, text in texts.items() if text.strip()}
