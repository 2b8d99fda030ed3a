"""A package's statement as Markdown."""

import re
from pathlib import Path

from judge.exchange.icpc.package import Package
from judge.exchange.markdown import PICTURES, as_markdown
from judge.files.text import read_text
from judge.model.limits import MIB

_FOLDERS = ("statement", "problem_statement")


def read_statement(package: Package) -> tuple[str, str | None, list[Path]]:
    """The Markdown, the title if the statement gives one, and the pictures beside it."""
    files = package.children(*_FOLDERS)
    pictures = [file for file in files if file.suffix.lower() in PICTURES and file.is_file()]
    texts = [file for file in files if re.fullmatch(r"problem(\.[\w-]+)?\.(md|tex)", file.name)]
    texts.sort(key=lambda file: (file.suffixes[:-1] not in ([], [".en"]), file.suffix))
    if not texts:
        package.notes.append("the statement: none was found in Markdown or LaTeX")
        return "", None, []
    package.notes += [
        f"{package.shown(other)}: a problem has one statement"
        for other in texts
        if other.stem != texts[0].stem
    ]
    text = package.with_constants(read_text(texts[0], MIB))
    if texts[0].suffix == ".md":
        return re.sub(r"\{\{(nextsample|remainingsamples)\}\}", "", text), None, pictures
    title = re.search(r"plainproblemname: *(.+)", text) or re.search(r"\\problemname\{(.+)\}", text)
    text = re.sub(
        r"\\constant\{([\w.]+)\}", lambda n: package.with_constants(f"{{{{{n[1]}}}}}"), text
    )
    return (
        as_markdown(text, pictures, package.notes),
        title and as_markdown(title[1], [], package.notes).strip(),
        pictures,
    )
