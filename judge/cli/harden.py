"""`judge harden`"""

import sys

import click

from judge.authoring.harden import harden
from judge.cli import options, terminal
from judge.cli.mutate import summary
from judge.cli.pictures import drawing_lines
from judge.engine.pool.local import Pool
from judge.problem.catalog import load_with_inputs
from judge.problem.drawing import draw_case


@click.command("harden")
@options.problem
@options.jobs
@options.unsafe
@options.as_json
def command(name: str, jobs: int | None, unsafe: bool, as_json: bool) -> None:
    """Add cases that kill surviving mutants, and wrong or slow samples that pass.

    They go to found.yaml, beside PROBLEM's own YAML file, which is never changed.
    """
    problem = load_with_inputs(name, unsafe=unsafe)
    with Pool(jobs, unsafe=unsafe) as pool, terminal.progress() as progress:
        result = harden(pool, problem, progress)
    added = [
        {
            "args": problem.kind.args_of(each.case.input),
            "expected": problem.kind.answer_of(each.case.expected),
            "kills": each.kills,
        }
        for each in result.additions
    ]
    if as_json:
        line = {"problem": problem.id, "added": added, "uncaught": result.uncaught}
        terminal.say_json(line | {"file": result.path and str(result.path)})
    else:
        terminal.say(*summary(result.before), "")
        for each in result.additions:
            title = terminal.clean_line(f"New case, which kills {', '.join(each.kills)}")
            drawing = draw_case(problem, each.case.input, each.case.expected, text_limit=4096)
            terminal.say(title, *(f"  {line}" for line in drawing_lines(drawing)), "")
        for sample in result.uncaught:
            terminal.warn(
                f"{sample} passes, and no input was found that fails it; "
                "'judge stress' with --save searches for longer"
            )
        cases = terminal.plural(len(added), "case")
        terminal.say(
            terminal.clean(f"Added {cases} to {result.path}." if added else "Nothing to add.")
        )
    sys.exit(terminal.FELL_SHORT if result.uncaught else terminal.HELD)
