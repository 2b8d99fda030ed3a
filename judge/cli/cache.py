"""`judge cache`"""

from collections import Counter
from contextlib import suppress

import click

from judge.cli import options, terminal
from judge.cli.terminal import clean_line, say
from judge.files.cache import LIMIT_VARIABLE, cache_folder, size_limit
from judge.files.trimming import entries, trim
from judge.model.limits import format_size

_KINDS = {
    **dict.fromkeys(("tests", "blobs", "digests", "small", "bundles"), "cases"),
    "programs": "programs",
}
_REST = "toolchains"


@click.command("cache")
@click.option("--clear", is_flag=True, help="Empty it of all that no running judge needs.")
@options.as_json
def command(clear: bool, as_json: bool) -> None:
    """Show what the cache holds. All of it can be made again."""
    folder, limit = cache_folder(), size_limit()
    listed = entries(folder)
    before = sum(each.size for each in listed)
    if clear:
        with suppress(FileNotFoundError):
            trim(folder, 0)
        listed = entries(folder)
    sizes = Counter(dict.fromkeys((*_KINDS.values(), _REST), 0))
    for each in listed:
        sizes[_KINDS.get(each.path.parent.name, _REST)] += each.size
    total = sizes.total()
    if as_json:
        terminal.say_json({"folder": str(folder), "limit": limit, "bytes": total, "kinds": sizes})
    elif clear:
        kept = f" Running judges are using the other {format_size(total)}." * bool(total)
        say(f"Cleared {format_size(max(0, before - total))}.{kept}")
    else:
        say(f"{clean_line(str(folder))} holds {format_size(total)} of {format_size(limit)}:", "")
        say(*terminal.table([[k, format_size(v)] for k, v in sizes.items()], [1], "  "))
        say("", f"--clear empties it, and the variable {LIMIT_VARIABLE} sets its limit.")
