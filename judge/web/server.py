"""Listening, and serving until told to stop."""

import errno
import fcntl
import gc
import ipaddress
import os
import resource
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import uvicorn

from judge.model.errors import InputError
from judge.web.app import create_app
from judge.web.connections import Connection
from judge.web.routing import Endpoint
from judge.web.site import ServiceSite

_BACKLOG = 4096
_UNACKNOWLEDGED_MS = 60_000
_SIOCGIFADDR = 0x8915


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if sys.platform == "linux":
            # Drops a client that has stopped reading, or has left the network without a word.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNACKNOWLEDGED_MS)
        listener.bind((host, port))
        listener.listen(_BACKLOG)
    except (OSError, TypeError) as error:
        about_port = getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES)
        fix = "choose another --port" if about_port else "give --host an address of this machine"
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot listen on {host}:{port} ({reason}); {fix}") from None
    return listener


def is_local(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def addresses_of(listener: socket.socket) -> list[str]:
    """The addresses to give out: one for each network, if it listens on all."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified:
        hosts = list(_interface_addresses()) or [socket.gethostname()]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}" for each in hosts]


def _interface_addresses() -> Iterator[str]:
    """Asked of the kernel: a room's network may have neither a name server nor a way out."""
    if sys.platform != "linux":
        return
    with socket.socket() as handle:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                # A struct ifreq: 16 bytes of name, then a sockaddr_in with the address 4 bytes in.
                reply = fcntl.ioctl(handle, _SIOCGIFADDR, os.fsencode(name).ljust(40, b"\0"))
                if not (address := ipaddress.ip_address(reply[20:24])).is_loopback:
                    yield str(address)


class Server(uvicorn.Server):
    def __init__(
        self, site: ServiceSite[Any], endpoints: Sequence[Endpoint], on_ready: Callable[[], None]
    ) -> None:
        config = uvicorn.Config(
            create_app(site, endpoints),
            log_level="error",
            access_log=False,
            server_header=False,
            http=Connection,
            ws="none",
            backlog=_BACKLOG,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._site, self._on_ready = site, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.end_streams()
        await super().shutdown(sockets)


def serve(
    site: ServiceSite[Any],
    endpoints: Sequence[Endpoint],
    listener: socket.socket,
    on_ready: Callable[[], None],
) -> None:
    # Each open page holds a connection, and the usual limit is 1,024 files.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # What is loaded by now stays for good, and need not be walked by every collection.
    gc.freeze()
    Server(site, endpoints, on_ready).run([listener])
