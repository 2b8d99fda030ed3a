"""The other end of the API, for `judge submit`. It needs none of the server's libraries."""

import base64
import http.client
import json
import time
from typing import Any
from urllib.parse import quote, urlsplit

import msgspec

from judge.kinds.registry import AnyKind, from_json
from judge.kinds.text.kind import Stdin
from judge.model.errors import InputError, JudgeError
from judge.model.source import Source
from judge.submission.target import Target
from judge.web.zips import zipped

_PATIENCE = 120


class Unreachable(JudgeError):
    pass


class _NotFound(InputError):
    pass


class _ProblemOutline(msgspec.Struct):
    id: str
    aliases: tuple[str, ...] = ()
    kind: AnyKind = msgspec.field(default_factory=Stdin)
    packages: tuple[str, ...] = ()


class Client:
    def __init__(self, url: str, username: str, password: str) -> None:
        self._url = url
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            kind = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
            self._link = kind[parts.scheme](parts.hostname or "", parts.port, timeout=_PATIENCE)
        except (ValueError, KeyError, http.client.InvalidURL):
            raise InputError(f"{url}: not an address; write it as http://10.0.0.5:8000") from None
        pair = base64.b64encode(f"{username}:{password}".encode(errors="replace")).decode()
        self._headers = {"Authorization": f"Basic {pair}", "Content-Type": "application/json"}
        self._contest = f"/api/contests/{self._ask('GET', '/api/contests')[0]['id']}"

    def target(self, name: str) -> Target:
        path = f"{self._contest}/problems/{quote(name, safe='', errors='replace')}/outline"
        try:
            known = from_json(json.dumps(self._ask("GET", path)).encode(), _ProblemOutline)
        except (_NotFound, msgspec.ValidationError):
            # The server is of another version, or will say itself that it has no such problem.
            known = _ProblemOutline(name)
        return Target((known.id, *known.aliases), known.kind, packages=known.packages)

    def submit(self, problem: str, source: Source) -> str:
        """The submission's id. By then it is on the server's disk."""
        try:
            return str(
                self._ask("POST", f"{self._contest}/submissions", _body(problem, source))["id"]
            )
        except Unreachable as error:
            raise Unreachable(
                f"{error}, and look at your submissions before sending again"
            ) from None

    def try_examples(self, problem: str, source: Source) -> dict[str, Any]:
        return dict(self._ask("POST", f"{self._contest}/tries", _body(problem, source)))

    def wait_for(self, submission: str) -> dict[str, Any]:
        """The report, once there is one. It waits out a restart of the server."""
        pause, heard = 0.05, time.monotonic()
        while True:
            try:
                report = self._ask("GET", f"{self._contest}/submissions/{submission}/report")
                if report["result"] and not report["searching"]:
                    return dict(report)
                heard = time.monotonic()
            except Unreachable as error:
                if time.monotonic() - heard > _PATIENCE:
                    raise Unreachable(f"{error}. Submission {submission} is safe") from None
            time.sleep(pause)
            pause = min(1.0, pause * 1.3)

    def _ask(self, method: str, path: str, body: bytes | None = None) -> Any:
        try:
            self._link.request(method, path, body, self._headers)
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
                f"{self._url}: no contest answers here (HTTP {response.status}); check the address"
            ) from None
        if response.status == 404:
            raise _NotFound(message)
        raise (InputError if response.status < 500 else JudgeError)(message)


def _body(problem: str, source: Source) -> bytes:
    files = [{"data": base64.b64encode(zipped(source)).decode()}]
    what = {"language_id": source.language, "entry_point": source.file_name, "files": files}
    return json.dumps({"problem_id": problem, **what}).encode()
