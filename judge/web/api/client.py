"""The other end of the API, for `judge submit`. It needs none of the server's libraries."""

import base64
import json
from typing import Any

from judge.model.source import Source
from judge.submission.target import Target
from judge.web.link import Link, NoSuchRoute, segment, target_of
from judge.web.zips import zipped


class Client:
    def __init__(self, link: Link) -> None:
        """Raises NoSuchRoute if the server is not a contest's."""
        self._link = link
        self._contest = f"/api/contests/{link.ask('GET', '/api/contests')[0]['id']}"

    def target(self, name: str) -> Target:
        try:
            outline = self._link.ask("GET", f"{self._contest}/problems/{segment(name)}/outline")
        except NoSuchRoute:
            outline = None
        return target_of(outline, name)

    def submit(self, problem: str, source: Source) -> str:
        """The submission's id. By then it is on the server's disk."""
        return str(
            self._link.send_once(f"{self._contest}/submissions", _body(problem, source))["id"]
        )

    def try_examples(self, problem: str, source: Source) -> dict[str, Any]:
        return dict(self._link.ask("POST", f"{self._contest}/tries", _body(problem, source)))

    def wait_for(self, submission: str) -> dict[str, Any]:
        """The report, once there is one."""
        path, what = f"{self._contest}/submissions/{submission}/report", f"Submission {submission}"
        return dict(self._link.wait_for(path, lambda r: r["result"] and not r["searching"], what))


def _body(problem: str, source: Source) -> bytes:
    files = [{"data": base64.b64encode(zipped(source)).decode()}]
    what = {"language_id": source.language, "entry_point": source.file_name, "files": files}
    return json.dumps({"problem_id": problem, **what}).encode()
