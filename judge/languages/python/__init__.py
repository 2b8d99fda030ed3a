"""Python. `language`, `access` and `starter` run in the judge; `inside/` runs in the sandbox."""
