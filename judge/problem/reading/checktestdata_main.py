"""Runs in the sandbox: holds standard input to a Checktestdata script, as an ICPC validator."""

import importlib
import sys

from checktestdata.lib import ValidationError
from checktestdata.parser import ParserException, parse
from checktestdata.tokenizer import tokenize

if __name__ == "__main__":
    del sys.argv[1:]
    try:
        parser = parse(tokenize(importlib.import_module("judge_script").SCRIPT))
        code = parser.python_code()
    except ParserException as error:
        raise ValueError(f"line {error.token.line}, column {error.token.column}: {error}") from None
    try:
        exec(code, parser.python_globals())
    except ValidationError as error:
        print(error, file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
