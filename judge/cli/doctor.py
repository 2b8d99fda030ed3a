"""`judge doctor`"""

import sys

import click
import msgspec

from judge.cli import options, terminal
from judge.engine.doctor import examine


@click.command("doctor")
@options.as_json
def command(as_json: bool) -> None:
    """Try each guard, limit and language for real, and say what is missing."""
    healthy = True
    for finding in examine():
        healthy &= finding.ok or not finding.required
        if as_json:
            terminal.say_json(msgspec.to_builtins(finding))
            continue
        word, colour = ("FAIL", "red") if finding.required else ("warn", "yellow")
        mark = terminal.style("ok  ", "green") if finding.ok else terminal.style(word, colour)
        terminal.say(f"{mark}  {finding.check:<13} {terminal.clean(finding.detail)}")
        if finding.fix:
            terminal.say(f"{'':<20}{terminal.clean(finding.fix)}")
    if not as_json:
        terminal.say("", "Ready to judge." if healthy else "This machine cannot judge safely.")
    sys.exit(terminal.HELD if healthy else terminal.FELL_SHORT)
