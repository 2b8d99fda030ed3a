"""What uvicorn leaves out: closing a stalled request, and telling when its last byte came."""

import asyncio
import socket
import struct
import sys
import time
from contextlib import suppress
from typing import Any, cast

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from judge.model.limits import KIB

PATIENCE = 30.0
"""The seconds that a request may take to arrive, and one more for each `_SLOWEST` bytes of it."""
_SLOWEST = 8 * KIB
_TIMED_OUT = b"HTTP/1.1 408 Request Timeout\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"
# Linux's struct tcp_info, up to tcpi_last_data_recv. It is in milliseconds, but counts clock ticks.
_TCP_INFO, _LONGEST_TICK = struct.Struct("52xI"), 0.01


class Connection(H11Protocol):
    _stall_timer: asyncio.TimerHandle | None = None
    _bytes_since = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect(PATIENCE)

    def connection_lost(self, exc: Exception | None) -> None:
        self._expect_nothing()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._bytes_since += len(data)
        super().data_received(data)

    def handle_events(self) -> None:
        super().handle_events()
        if self.scope:
            cast("dict[str, Any]", self.scope)["last_byte"] = time.monotonic() - self._silence()
        state = self.conn.their_state
        if state is not h11.SEND_BODY and not (state is h11.IDLE and self.conn.trailing_data[0]):
            self._expect_nothing()
        elif self._stall_timer is None:
            self._expect(PATIENCE)

    def _silence(self) -> float:
        """Seconds since the kernel last received data, which a busy server reads only later."""
        if sys.platform == "linux" and (handle := self.transport.get_extra_info("socket")):
            with suppress(OSError, struct.error):
                info = handle.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
                return float(_TCP_INFO.unpack(info)[0] / 1000 + _LONGEST_TICK)
        return 0

    def _expect(self, seconds: float) -> None:
        self._stall_timer = self.loop.call_later(seconds, self._overdue)

    def _expect_nothing(self) -> None:
        if self._stall_timer:
            self._stall_timer.cancel()
        self._stall_timer, self._bytes_since = None, 0

    def _overdue(self) -> None:
        earned, self._bytes_since = self._bytes_since // _SLOWEST, self._bytes_since % _SLOWEST
        if earned:
            self._expect(earned)
            return
        # A browser opens connections ahead of need, and would take this for an answer.
        begun = self.conn.their_state is not h11.IDLE or self.conn.trailing_data[0]
        if begun and self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            self.transport.write(_TIMED_OUT)
        self.transport.close()
