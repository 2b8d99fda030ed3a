"""The judge's end of spawner.c, which is built on first use."""

import os
from pathlib import Path
from typing import Any

from judge.sandbox.connection import ForkServer
from judge.sandbox.own_code import built


class Spawner(ForkServer):
    """Where it cannot be built or run, this is the Python server after all."""

    _is_native = False

    def _command(self, *arguments: str) -> list[str]:
        path = Path(self.root, "spawner")
        # Bound at once, since its child shares its memory and must not enter the loader.
        if program := built(Path(__file__).with_name("spawner.c"), "-O1", "-Wl,-z,now"):
            path.write_bytes(program)
            path.chmod(0o700)
            # False on a file system that is mounted noexec.
            self._is_native = os.access(path, os.X_OK)
        return [str(path), *arguments] if self._is_native else super()._command(*arguments)

    def _encode(self, order: int | tuple[Any, ...]) -> bytes:
        if not self._is_native:
            return super()._encode(order)
        if isinstance(order, int):
            return b"%d\0" % order
        folder, rlimits, seccomp_filter, command, environment, _ = order
        words = [folder, len(rlimits), *(number for rlimit in rlimits for number in rlimit)]
        words += [len(command), *command, len(environment)]
        words += [f"{name}={value}" for name, value in environment.items()]
        text = os.fsencode("\0".join(map(str, words)) + "\0")
        if text.count(0) != len(words):
            raise OSError("a command holds a NUL character")
        return text + bytes(seccomp_filter)
