"""What `judge contest` and `judge course` share."""

import logging
import socket
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judge.cli import options
from judge.cli.terminal import say, style
from judge.model.errors import InputError

if TYPE_CHECKING:
    from judge.web.routing import Endpoint
    from judge.web.site import ServiceSite

folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
host = click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="0.0.0.0 lets other machines in.",
)
port = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="P",
    help="0 for any that is free.",
)
out = click.option("--out", type=options.any_path, metavar="DIR", help="[default: DIR/export]")
backup = click.option("--backup", is_flag=True, help="Also copy the database, to restore from.")


def export_folder(home: Path, out: str | None) -> Path:
    target = Path(out) if out else home / "export"
    if target.is_file() or target.resolve() == home.resolve():
        raise InputError(f"{target}: --out takes a folder of the export's own; name another")
    return target


def how_to_sign_in(address: str, who: str, home: Path) -> list[str]:
    return [
        "",
        f"Give out {style(address, bold=True)}",
        f"The {who} signs in there too, as listed in {home / 'accounts.csv'}.",
    ]


class Address:
    def __init__(self, listener: socket.socket, url: str | None) -> None:
        from judge.web import server

        self._listener, self._url, self._own = listener, url, server.addresses_of(listener)
        self.given_out = [url] if url else self._own
        self.is_local = server.is_local(listener) and not url

    def serve(
        self, site: "ServiceSite[Any]", endpoints: "Sequence[Endpoint]", lines: list[str], whom: str
    ) -> None:
        """Says `lines` once it answers, and goes on until it is interrupted."""
        from judge.web import server

        if self._url:
            lines.append(f"It listens on {' and '.join(self._own)}")
        if self.is_local:
            lines.append(f"Only this machine can reach it; --host 0.0.0.0 lets {whom} in.")
        logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
        with suppress(KeyboardInterrupt):
            server.serve(site, endpoints, self._listener, lambda: say(*lines))
