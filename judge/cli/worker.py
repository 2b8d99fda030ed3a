"""`judge worker`"""

import os

import click

from judge.cli import options, terminal
from judge.engine.pool.local import usable_cores


@click.command("worker")
@click.option(
    "--broker",
    required=True,
    envvar=options.BROKER_VARIABLE,
    metavar="URL",
    help=f"Redis, as redis://:PASSWORD@HOST:PORT. ${options.BROKER_VARIABLE} keeps it out of ps.",
)
@click.option("--name", metavar="NAME", help="Its name in results.  [default: the machine's]")
@click.option(
    "--language",
    "-l",
    "languages",
    multiple=True,
    metavar="L",
    shell_complete=options.complete_language,
    help="Take only Python and this language; give it again for more.  [default: all that work]",
)
@options.jobs
def command(broker: str, name: str | None, languages: tuple[str, ...], jobs: int | None) -> None:
    """Lend this machine to 'judge grade' and 'judge contest serve', until Ctrl-C."""
    from judge.cluster.broker import Broker
    from judge.cluster.worker import prepare_worker, serve

    connection = Broker(broker)
    connection.check()
    with terminal.progress() as progress:
        progress("Trying the sandbox and each language")
        worker = prepare_worker(name or os.uname().nodename, jobs or usable_cores(), languages)
    cores = terminal.plural(worker.cores, "core")
    terminal.say(
        terminal.clean_line(
            f"{worker.name} takes {', '.join(worker.languages)} on {cores}, from {connection.shown}"
        )
    )
    serve(connection, worker, lambda line: click.echo(terminal.clean_line(line), err=True))
