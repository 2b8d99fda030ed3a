"""An input validator that exits with 0 to accept, as one that exits with 42."""

import sys

SOURCE = ""

if __name__ == "__main__":
    try:
        exec(compile(SOURCE, "validator", "exec"), {"__name__": "__main__"})
    except SystemExit as end:
        if end.code:
            print(end.code, file=sys.stderr)
            sys.exit(43)
    except Exception as error:
        print(repr(error), file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
