"""`judge completion`"""

import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, options and problems in SHELL.

    \b
    bash:  eval "$(judge completion bash)"    in ~/.bashrc
    zsh:   eval "$(judge completion zsh)"     in ~/.zshrc
    fish:  judge completion fish | source     in ~/.config/fish/config.fish
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "judge", "_JUDGE_COMPLETE").source())
