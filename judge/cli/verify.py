"""`judge verify`"""

import sys
from pathlib import Path

import click
import msgspec

from judge.authoring.findings import Finding
from judge.authoring.verify import Verification
from judge.cli import options, terminal
from judge.engine.pool.local import Pool
from judge.model.errors import InputError, JudgeError
from judge.problem.catalog import load_to_prove, problems_here

_MARKS = {"ok": ("ok  ", "green"), "warning": ("warn", "yellow"), "failed": ("FAIL", "red")}


@click.command("verify")
@click.argument("names", nargs=-1, metavar="[PROBLEM]...", shell_complete=options.complete_problem)
@click.option("--report", type=options.any_path, metavar="FILE", help="Also write one HTML page.")
@click.option("--strict", is_flag=True, help="Count a warning as a failure.")
@options.jobs
@options.unsafe
@options.as_json
def command(
    names: tuple[str, ...],
    report: str | None,
    strict: bool,
    jobs: int | None,
    unsafe: bool,
    as_json: bool,
) -> None:
    """Check each PROBLEM: its spec, cases, references, time limit and sample submissions.

    With none named, check the problem in this folder, or else those under ./problems, or else the
    bundled ones.
    """
    if report and Path(report).is_dir():
        raise InputError(f"{report}: this is a folder; --report takes a file's name")
    status, done = terminal.HELD, []
    with Pool(jobs, unsafe=unsafe) as pool, terminal.progress() as progress:
        for index, name in enumerate(names or map(str, problems_here())):
            findings, problem_id, error = [], name, None
            try:
                verification = Verification(pool, load_to_prove(name, unsafe=unsafe), progress)
                findings, problem_id = verification.findings, verification.problem.id
                if not as_json:
                    title = terminal.style(terminal.clean_line(problem_id), bold=True)
                    terminal.say(*[""] * bool(index), title)
                for finding in verification:
                    if not as_json:
                        terminal.say(_line(finding))
                done.append(verification)
            except (InputError, JudgeError) as fault:
                terminal.complain(error := str(fault))
                is_input = isinstance(fault, InputError)
                status = max(status, terminal.BAD_INPUT if is_input else terminal.JUDGE_FAILED)
            bad = ("failed", "warning") if strict else ("failed",)
            held = not error and not any(finding.status in bad for finding in findings)
            status = max(status, terminal.HELD if held else terminal.FELL_SHORT)
            if as_json:
                checks = msgspec.to_builtins(findings)
                line = {"problem": problem_id, "ok": held, "checks": checks, "error": error}
                terminal.say_json(line | {"unsafe": unsafe})
    if report and done:
        from judge.authoring.report import write_report

        write_report(done, Path(report))
        if not as_json:
            terminal.say("", terminal.clean(f"The report is in {report}"))
    sys.exit(status)


def _line(finding: Finding) -> str:
    mark = terminal.style(*_MARKS[finding.status])
    message = terminal.clean(finding.message).replace("\n", "\n" + " " * 21)
    return f"  {mark}  {finding.check:<12} {message}"
