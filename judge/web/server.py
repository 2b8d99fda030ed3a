"""Listening, and serving until told to stop."""

import errno
import gc
import ipaddress
import resource
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from judge.model.errors import InputError
from judge.web.app import create_app
from judge.web.site import Site

_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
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


def address_of(listener: socket.socket) -> str:
    """The address to give out."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
        # Connecting a datagram socket sends nothing: it only asks which interface leads out.
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            host = probe.getsockname()[0]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


class Server(uvicorn.Server):
    def __init__(self, site: Site, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            create_app(site),
            log_level="error",
            access_log=False,
            server_header=False,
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


def serve(site: Site, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    # Each open page holds a connection, and the usual limit is 1,024 files.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # What is loaded by now stays for good, and need not be walked by every collection.
    gc.freeze()
    Server(site, on_ready).run([listener])
