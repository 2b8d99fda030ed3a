"""Starting a problem from a template."""

import json
import re
from pathlib import Path

from judge.model.errors import InputError
from judge.problem.spec import json_schema

_TEMPLATES = Path(__file__).with_name("templates")


def new_problem(folder: Path, kind: str) -> list[Path]:
    """Make the folder and give the files in it. Nothing that is there already is touched."""
    if not re.fullmatch(r"\w[\w .-]*", folder.absolute().name):
        raise InputError(f"{folder}: use letters, digits, '-' and '_' for a problem's name")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: this is there already; choose another name")
    title = re.sub(r"[-_]+", " ", folder.absolute().name).strip().capitalize() or "Untitled"
    template = _TEMPLATES / kind
    files = {
        file.relative_to(template): file.read_text(encoding="utf-8")
        for file in sorted(template.rglob("*.*"))
        if file.suffix in (".py", ".yaml", ".md")
    }
    files[Path(".problem.schema.json")] = json.dumps(json_schema(), indent=2) + "\n"
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            titled = text.replace("title: TITLE", f"title: {json.dumps(title, ensure_ascii=False)}")
            (folder / name).write_text(titled, encoding="utf-8")
    except (PermissionError, NotADirectoryError) as error:
        raise InputError(
            f"{folder}: cannot be made ({error.strerror}); choose another place"
        ) from None
    return [folder / name for name in files if not name.name.startswith(".")]
