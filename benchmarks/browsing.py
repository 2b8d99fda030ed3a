"""Simulated browsers, and the server that they talk to."""

import asyncio
import base64
import csv
import re
import resource
import statistics
import subprocess
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlencode

from measuring import JUDGE


class Browser:
    """As little HTTP as will do, to leave the cores to the server."""

    def __init__(self, port: int, username: str, password: str) -> None:
        self.port, self.username, self.password = port, username, password
        self.cookie, self.link, self.turn = "", None, asyncio.Lock()
        self.news = asyncio.Event()

    def head(self, method: str, path: str, size: int = 0) -> bytes:
        pair = base64.b64encode(f"{self.username}:{self.password}".encode()).decode()
        kind = "json" if path.startswith("/api") else "x-www-form-urlencoded"
        return (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Basic {pair}\r\n"
            f"Cookie: {self.cookie}\r\nContent-Type: application/{kind}\r\n"
            f"Content-Length: {size}\r\n\r\n"
        ).encode()

    async def ask(self, path: str, body: str = "") -> str:
        async with self.turn:
            # The server closes a connection that has been idle.
            if self.link and self.link[0].at_eof():
                self.link[1].close()
                self.link = None
            self.link = self.link or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.link
            writer.write(self.head("POST" if body else "GET", path, len(body)) + body.encode())
            self.sent_at = time.time()
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            content = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        if int(head.split()[1]) >= 400:
            raise SystemExit(f"{path}: {head.splitlines()[0]} {content[:300]!r}")
        if cookie := re.search(r"set-cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        if location := re.search(r"location: (\S+)", head):
            self.location = location[1]
        return content.decode()

    async def timed(self, path: str) -> float:
        start = time.perf_counter()
        await self.ask(path)
        return time.perf_counter() - start

    async def sign_in(self) -> None:
        csrf = re.search(r'name="csrf" value="(\w+)"', await self.ask("/login"))[1]
        fields = {"csrf": csrf, "username": self.username, "password": self.password}
        await self.ask("/login", urlencode(fields))

    async def topics(self) -> AsyncIterator[str]:
        """What the server tells an open page."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(self.head("GET", "/events"))
        try:
            async for line in reader:
                if line.startswith(b"data: "):
                    yield line[6:].decode().strip()
        finally:
            writer.close()


B = TypeVar("B", bound=Browser)


@contextmanager
def served(browser: type[B], kind: str, folder: Path, *options: str) -> Iterator[list[B]]:
    """One for each account. The server ends by `kill -9`."""
    command = [*JUDGE, kind, "serve", str(folder), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = next(
                int(m[1]) for line in server.stdout if (m := re.search(r"//.*:(\d+)", line))
            )
            with (folder / "accounts.csv").open(encoding="utf-8-sig") as file:
                rows = list(csv.DictReader(file))
            yield [browser(port, row["username"], row["password"]) for row in rows]
        finally:
            server.kill()


def allow_many_connections() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))


def percentile(times: list[float], rank: int) -> float:
    return statistics.quantiles(times, n=100)[rank - 1]
