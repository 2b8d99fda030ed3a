"""The connection of `judge submit` to a server. It needs none of the server's libraries."""

import base64
import http.client
import json
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urlsplit

import msgspec

from judge.kinds.registry import AnyKind, from_json
from judge.kinds.text.kind import Stdin
from judge.model.errors import InputError, JudgeError
from judge.submission.target import Target

_PATIENCE = 120


class Unreachable(JudgeError):
    pass


class NoSuchRoute(InputError):
    pass


class _Outline(msgspec.Struct):
    id: str
    aliases: tuple[str, ...] = ()
    kind: AnyKind = msgspec.field(default_factory=Stdin)
    packages: tuple[str, ...] = ()


def target_of(outline: object, name: str) -> Target:
    try:
        known = from_json(json.dumps(outline).encode(), _Outline)
    except msgspec.ValidationError:
        # The server is of another version, or will say itself that it has no such problem.
        known = _Outline(name)
    return Target((known.id, *known.aliases), known.kind, packages=known.packages)


def segment(name: str) -> str:
    return quote(name, safe="", errors="replace")


class Link:
    def __init__(self, url: str, username: str, password: str) -> None:
        self._url = url
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            kind = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
            self._link = kind[parts.scheme](parts.hostname or "", parts.port, timeout=_PATIENCE)
        except (ValueError, KeyError, http.client.InvalidURL):
            raise InputError(f"{url}: not an address; write it as http://10.0.0.5:8000") from None
        pair = base64.b64encode(f"{username}:{password}".encode(errors="replace")).decode()
        self._authorization = f"Basic {pair}"

    def send_once(self, path: str, body: bytes, kind: str = "application/json") -> Any:
        """For what must not be sent again unawares."""
        try:
            return self.ask("POST", path, body, kind)
        except Unreachable as error:
            raise Unreachable(
                f"{error}, and look at your submissions before sending again"
            ) from None

    def wait_for(self, path: str, is_ready: Callable[[Any], object], what: str) -> Any:
        """It waits out a restart of the server."""
        pause, heard = 0.05, time.monotonic()
        while True:
            try:
                if is_ready(answer := self.ask("GET", path)):
                    return answer
                heard = time.monotonic()
            except Unreachable as error:
                if time.monotonic() - heard > _PATIENCE:
                    raise Unreachable(f"{error}. {what} is safe") from None
            time.sleep(pause)
            pause = min(1.0, pause * 1.3)

    def ask(
        self, method: str, path: str, body: bytes | None = None, kind: str = "application/json"
    ) -> Any:
        try:
            headers = {"Authorization": self._authorization, "Content-Type": kind}
            self._link.request(method, path, body, headers)
            response = self._link.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Unreachable(f"{self._url}: no answer ({reason}); check the address") from None
        finally:
            self._link.close()
        try:
            answer = json.loads(content)
            if response.status < 300:
                return answer
            message = str(answer["message"])
        except (ValueError, LookupError, TypeError):
            raise Unreachable(
                f"{self._url}: no contest or course answers here (HTTP {response.status}); "
                "check the address"
            ) from None
        if response.status == 404:
            raise NoSuchRoute(message)
        raise (InputError if response.status < 500 else JudgeError)(message)
