"""`judge list`"""

import click

from judge.cli import options, terminal
from judge.model.errors import InputError
from judge.problem.catalog import bundled_folder, known_problems
from judge.problem.load import load_file


@click.command("list")
@options.as_json
def command(as_json: bool) -> None:
    """List the problems under ./problems, and the bundled ones."""
    rows = [[terminal.style(title, bold=True) for title in ("Name", "Title", "Also", "From")]]
    for file in known_problems().values():
        try:
            problem = load_file(file)
        except InputError as error:
            terminal.warn(str(error))
            continue
        bundled = file.resolve().is_relative_to(bundled_folder().resolve())
        if as_json:
            names = {"problem": problem.id, "title": problem.title, "aliases": problem.aliases}
            terminal.say_json(names | {"path": problem.path, "bundled": bundled})
        origin = "bundled" if bundled else str(file.parent)
        cells = (problem.id, problem.title, ", ".join(problem.aliases), origin)
        rows.append([terminal.clean_line(cell) for cell in cells])
    if not as_json:
        terminal.say(*terminal.table(rows))
