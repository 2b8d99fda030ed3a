"""The process that is sent a source's files, and replies with what they use."""

import json
import os
import sys
import traceback
import unicodedata  # noqa: F401 - the parser asks for it later, when no file can be opened
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from judge.languages.rules.inside.uses import Uses

_REQUESTS, _REPLIES = 3, 4
_DEEPEST = 30_000
_readers: list[Callable[[dict[str, str], str], Uses]] = []


def warm(language: str, *package_folders: str) -> None:
    sys.path += package_folders
    sys.setrecursionlimit(_DEEPEST)
    if language == "python":
        import ast

        from judge.languages.rules.inside.python import python_uses

        # From Python 3.14 its first call imports a module, which cannot be opened later.
        ast.unparse(ast.Pass())
        _readers.append(python_uses)
    else:
        from judge.languages.rules.inside.grammars import GRAMMARS
        from judge.languages.rules.inside.trees import parser_for, tree_uses
        from judge.languages.rules.inside.untyped import untyped_uses

        read = untyped_uses if GRAMMARS[language].is_untyped else tree_uses
        _readers.append(partial(read, language, parser_for(language)))


def main() -> NoReturn:
    with open(_REQUESTS, "rb") as requests, open(_REPLIES, "wb") as replies:
        try:
            replies.write(json.dumps(_readers[0](*json.load(requests)).listed()).encode())
        except (RecursionError, MemoryError):
            replies.write(b"deep")
        except Exception as error:
            os.write(2, traceback.format_exception_only(error)[-1].encode())
            os._exit(1)
    os._exit(0)
