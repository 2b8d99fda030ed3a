"""A request that stalls is timed out; one that is slow, or a page that listens, is not."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

from judge.web import connections

POST = b"POST /login HTTP/1.1\r\nHost: x\r\nContent-Length: 1000000\r\n\r\n"
GET = b"GET /api HTTP/1.1\r\nHost: x\r\n\r\n"


def test_whatever_stalls_is_closed_and_what_is_under_way_is_not(cup, monkeypatch):
    def connect(sent):
        address = ("127.0.0.1", urlsplit(cup.url).port)
        link = stack.enter_context(socket.create_connection(address, 60))
        link.sendall(sent)
        return stack.enter_context(link.makefile("rwb"))

    with ExitStack() as stack:
        monkeypatch.setattr(connections, "PATIENCE", 2)
        listening = connect(GET.replace(b"/api", b"/events"))
        uploading = connect(POST + b"x" * 999_999)
        stalled = [connect(each) for each in (GET[:-2], POST + b"x", GET + POST, GET + b"G")]
        assert connect(b"").read() == b""
        for each in stalled:
            assert b"HTTP/1.1 408 " in each.read()
        monkeypatch.undo()
        uploading.write(b"x")
        uploading.flush()
        assert b" 403 " in uploading.readline()
        cup.clock("pause")
        assert any(b"data: clock" in line for line in listening)
