"""`judge schema`"""

import json

import click

from judge.problem.spec import json_schema


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of problem.yaml, for editors."""
    click.echo(json.dumps(json_schema(), indent=2))
