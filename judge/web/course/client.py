"""The other end of a course's API, for `judge submit`. The server picks the solutions."""

import os
from collections.abc import Mapping
from typing import Any

from judge.submission.target import Target
from judge.web.link import Link, segment, target_of


class CourseClient:
    def __init__(self, link: Link, assignment: str) -> None:
        self._link, self._path = link, f"/api/assignments/{segment(assignment)}"
        outlines = link.ask("GET", self._path)["problems"]
        self.targets: list[Target] = [target_of(each, assignment) for each in outlines]

    def hand_in(self, files: Mapping[str, bytes], fields: Mapping[str, str]) -> dict[str, Any]:
        """The receipt. By then the work is on the server's disk."""
        return dict(self._link.send_once(f"{self._path}/hand-ins", *_multipart(files, fields)))

    def try_examples(self, files: Mapping[str, bytes], fields: Mapping[str, str]) -> dict[str, Any]:
        return dict(self._link.ask("POST", f"{self._path}/tries", *_multipart(files, fields)))

    def wait_for(self, number: str) -> dict[str, Any]:
        path, what = f"/api/hand-ins/{number}", f"Hand-in {number}"
        return dict(self._link.wait_for(path, lambda answer: not answer["waiting"], what))


def _multipart(files: Mapping[str, bytes], fields: Mapping[str, str]) -> tuple[bytes, str]:
    boundary, unsafe = os.urandom(16).hex(), str.maketrans('"\r\n\\', "___/")
    parts = [(f'name="{name}"', text.encode(errors="replace")) for name, text in fields.items()]
    parts += [(f'name="file"; filename="{n.translate(unsafe)}"', data) for n, data in files.items()]
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode(errors="replace")
        + content
        + b"\r\n"
        for head, content in parts
    )
    return body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"
